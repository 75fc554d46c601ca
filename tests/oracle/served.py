"""Makes the stand-in answer limbic's questions, and fail in the ways that a model service does.

Besides the stand-in's own keys, a step may have `stop` (the stop reason), `tokens` (those written), `raw` (the whole
body), `stall` (an Event to wait for) or `drop` (hang up). When the steps are used up, each item is answered.
"""

import json

from tests.builders import Chat
from tests.offline.standin import Handler
from tests.oracle.fake import items_in


def error(status, message="scripted", **more):
    return {"status": status, "message": message, "repeat": True, **more}


def message_of(body):
    content = body["messages"][0]["content"]
    return content if isinstance(content, str) else content[-1]["text"]


def sensible(item, request=None):
    """Takes every prompt that names pnpm for the same lesson."""
    if "prompt" in item:
        lesson = {"label": "correction", "lesson": True, "rule": "Use pnpm."}
        return lesson if "pnpm" in item["prompt"] else {"label": "neutral", "lesson": False}
    if "sentence" in item:
        return {"check": "", "must_fire": [], "must_pass": []}
    numbers = [prompt["n"] for prompt in item["prompts"] if "pnpm" in prompt["text"]]
    repeat = {"known": "", "kind": "rule", "sentence": "Add packages with pnpm in this shop.", "insists": True}
    return {"repeats": [repeat | {"prompts": numbers}]}


def two_corrections(more=""):
    first = Chat(day=1).prompt("add the date library").command("npm install dayjs").reply("Added it.")
    second = Chat(day=2).prompt("add the chart library").command("npm install d3").reply("Charts work now.")
    chats = [first.prompt("pnpm is what this shop runs on"), second.prompt(f"again, pnpm here {more}".strip())]
    for chat in chats:
        chat.save()
    return chats


def serve(api, *steps):
    api.script, api.RequestHandlerClass = list(steps), Failing
    api.requests.clear()

    def take(body):
        with api.lock:
            if api.script:
                return api.script[0] if api.script[0].get("repeat") else api.script.pop(0)
        answers = {"answers": [{"id": item["id"], **sensible(item)} for item in items_in(message_of(body))]}
        return {"tool": "StructuredOutput", "input": answers} if body.get("tools") else {"text": json.dumps(answers)}

    api.take = take
    return api


def bodies(api):
    return [request["body"] for request in api.requests if request["path"].startswith("/v1/messages")]


class Failing(Handler):
    step = None

    def anthropic(self, body, step):
        self.step = step
        if "stall" in step:
            step["stall"].wait(120)
        elif "raw" in step:
            super().send_json(step["raw"])
        elif "drop" not in step:
            super().anthropic(body, step)

    def send_json(self, obj, *more):
        super().send_json(obj | ({"stop_reason": self.step["stop"]} if "stop" in (self.step or ()) else {}), *more)

    def event(self, kind, **data):
        if kind == "message_delta" and "stop" in self.step:
            data = {"delta": {"stop_reason": self.step["stop"]}, "usage": {"output_tokens": self.step["tokens"]}}
        super().event(kind, **data)

    def gemini(self, step, streams):
        self.step = step
        if "status" in step:
            return super().send_json({"error": {"code": step["status"], "message": step["message"]}}, step["status"])
        usage = {"promptTokenCount": 1000, "candidatesTokenCount": 100, "totalTokenCount": 1100}
        candidate = {"content": {"role": "model", "parts": [{"text": step["text"]}]}, "finishReason": "STOP"}
        self.start_stream()
        self.wfile.write(f"data: {json.dumps({'candidates': [candidate], 'usageMetadata': usage})}\n\n".encode())
