"""Stand-ins, on loopback, for the two services that limbic can talk to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

FEATURES = (
    "observations mcp worker bank_config_api bank_llm_health file_upload_api document_export_api "
    "document_import_api audit_log llm_trace store_document_text"
)


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        reply = self.server.reply(self.command, unquote(urlsplit(self.path).path), body)
        status, data = (reply, b"{}") if isinstance(reply, int) else (200, json.dumps(reply).encode())
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    """Serves inside a `with` block. `reply` returns a JSON body, or the status of an error."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Hindsight(_Server):
    """Notes the texts that it is sent and the documents that it is told to delete, unless it is `away`."""

    def __init__(self):
        super().__init__()
        self.away, self.texts, self.deleted, self.documents = False, [], [], {}

    def reply(self, method, path, body):
        if self.away:
            return 503
        if path == "/version":
            return {"api_version": "1.1.0", "features": dict.fromkeys(FEATURES.split(), False)}
        if path.endswith("/memories"):
            self.texts += [item["content"] for item in body["items"]]
            self.documents |= {item["content"]: item["document_id"] for item in body["items"]}
            return {"success": True, "bank_id": "bank", "items_count": len(body["items"]), "async": False}
        if path.endswith("/documents"):
            return {"items": [], "total": 0, "limit": 500, "offset": 0}
        if path.endswith("/recall"):
            return {"results": []}
        if method == "DELETE":
            self.deleted.append(path.rpartition("/")[2])
        return 404


class Model(_Server):
    """The Messages API. It takes every prompt that names pnpm for a lesson, and otherwise says as little as it may."""

    def __init__(self):
        super().__init__()
        self.environment = {"ANTHROPIC_API_KEY": "invented", "ANTHROPIC_BASE_URL": self.url}

    def reply(self, method, path, body):
        if path != "/v1/messages":
            return 404
        schema = body["output_config"]["format"]["schema"]["properties"]["answers"]["items"]
        answers = [_answer(item, schema) for item in _items(body["messages"][0]["content"])]
        content = [{"type": "text", "text": json.dumps({"answers": answers})}]
        return {"content": content, "stop_reason": "end_turn", "usage": {"input_tokens": 100, "output_tokens": 10}}


def _items(message):
    rest = message.rpartition("\n\nItems 1 to ")[2].partition("\n")[2]
    while rest := rest.lstrip():
        item, end = json.JSONDecoder().raw_decode(rest)
        yield item
        rest = rest[end:]


def _answer(item, schema):
    answer = _least(schema) | {"id": item["id"]}
    if "label" in answer and "prompt" in item:
        lesson = {"label": "correction", "lesson": True, "rule": "Use pnpm."}
        answer |= lesson if "pnpm" in item["prompt"] else {"label": "neutral"}
    return answer


def _least(schema):
    schema = schema["anyOf"][0] if "anyOf" in schema else schema
    if "properties" in schema:
        return {name: _least(schema["properties"][name]) for name in schema.get("required", ())}
    empty = {"string": "Nothing.", "array": [], "boolean": False, "integer": 0, "number": 0, "null": None}
    return schema["enum"][0] if "enum" in schema else empty[schema["type"]]
