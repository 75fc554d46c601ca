"""A scripted model behind the real oracle, so that caps, cache and validation all take part in a test.

    model = fake_model(monkeypatch, lambda item, request: {"broken": "pip" in item["diff"]})
    limbic("review", "--llm")
    assert len(model.requests) == 1

The function gets one item's data and returns its answer's fields, or None to leave it out. It may raise Failure.
"""

import json

from limbic_tui.agents.claude.models import resolved
from limbic_tui.model.config import AUTO
from limbic_tui.model.request import Account
from limbic_tui.oracle.backends.base import Reply


def items_in(message):
    rest = message.rpartition("\n\nItems 1 to ")[2].partition("\n")[2]
    items = []
    while rest := rest.lstrip():
        item, end = json.JSONDecoder().raw_decode(rest)
        items.append(item)
        rest = rest[end:]
    return items


def context_in(message):
    return json.JSONDecoder().raw_decode(message, len("Context:\n"))[0] if message.startswith("Context:") else {}


class FakeModel:
    name = "fake"
    margin = 1.0
    account = Account("Anthropic", "claude-haiku-5-5")

    def __init__(self, answer):
        self.answer = answer
        self.requests = []

    def problem(self):
        return None

    def describe(self):
        return "a scripted model"

    def call(self, request, stop):
        self.requests.append(request)
        answers = [(item["id"], self.answer(item, request)) for item in items_in(request.message)]
        rows = [{"id": number, **fields} for number, fields in answers if fields is not None]
        return Reply(json.dumps({"answers": rows}), tokens_in=1000, tokens_out=100)


def fake_model(monkeypatch, answer):
    model = FakeModel(answer)

    def choose(config, env, last_used):
        model.account = Account("Anthropic", resolved("" if config.model == AUTO else config.model, env))
        return model

    monkeypatch.setattr("limbic_tui.oracle.setup.choose", choose)
    return model


def plainest(item, request):
    """A valid answer to any question, with the least that its schema allows."""

    def least(node):
        node = node["anyOf"][0] if "anyOf" in node else node
        if "properties" in node:
            return {name: least(node["properties"][name]) for name in node.get("required", ()) if name != "id"}
        empty = {"string": "Nothing.", "array": [], "boolean": False, "integer": 0, "number": 0, "null": None}
        return node["enum"][0] if "enum" in node else empty[node["type"]]

    return least(request.schema["properties"]["answers"]["items"])


def install(folder, script="exit 0", name="claude"):
    """A shell script that stands in for an agent's client."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return str(folder / name)
