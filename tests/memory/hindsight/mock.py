"""A stand-in for a Hindsight server, on loopback, that the official client talks to. It can be made to fail."""

import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

NOW = "2026-03-02T09:00:00+00:00"
FEATURES = (
    "observations mcp worker bank_config_api bank_llm_health file_upload_api document_export_api "
    "document_import_api audit_log llm_trace store_document_text"
)
DROP, DROP_AFTER, HANG = "drop", "drop once it is done", "hang"


class Mock:
    """`fault(method, path, body)` may give a status, DROP, DROP_AFTER or HANG. `answer` is what its model says."""

    def __init__(self):
        self.banks, self.requests, self.keys = defaultdict(dict), [], set()
        self.fault, self.answer = lambda *_: None, None
        self.released = threading.Event()
        self.port = 0
        self.start()

    def start(self):
        self.http = ThreadingHTTPServer(("127.0.0.1", self.port), type("Handler", (_Handler,), {"mock": self}))
        self.port = self.http.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.released.set()
        self.http.shutdown()
        self.http.server_close()

    def texts(self):
        return sorted(item["content"] for bank in self.banks.values() for item in bank.values())

    def reply(self, method, path, query, body):
        if path == "/version":
            return {"api_version": "1.1.0", "features": dict.fromkeys(FEATURES.split(), False)}
        if not (found := re.fullmatch("/v1/default/banks/([^/]+)/(.+)", path)):
            return 404
        name, what = found.groups()
        if what == "memories":
            self.banks[name].update({item["document_id"]: item for item in body["items"]})
            return {"success": True, "bank_id": name, "items_count": len(body["items"]), "async": False}
        bank = self.banks.get(name, {})
        if what == "documents":
            start, most = int(query["offset"][0]), int(query["limit"][0])
            items = [_document(name, item) for item in bank.values()][start : start + most]
            return {"items": items, "total": len(bank), "limit": most, "offset": start}
        if what == "memories/recall":
            return {"results": _facts(bank, body["query"])}
        if what == "reflect":
            return {"text": self.answer, "based_on": {"memories": _facts(bank, body["query"])}} if self.answer else 400
        if (id := what.removeprefix("documents/")) not in bank:
            return 404
        if method == "GET":
            return _document(name, bank[id])
        bank[id].update(body) if method == "PATCH" else bank.pop(id)
        return {"success": True, "message": "", "document_id": id, "memory_units_deleted": 1}


def _document(bank, item):
    times = {"created_at": NOW, "updated_at": NOW}
    sizes = {"memory_unit_count": 1, "text_length": 1, "content_hash": "", "original_text": item["content"]}
    return {"id": item["document_id"], "bank_id": bank, "tags": item.get("tags", []), **times, **sizes}


def _facts(bank, query):
    words = set(re.findall(r"\w{4,}", query.lower()))
    return [
        {"id": id, "document_id": id, "text": item["content"], "scores": {"final": 1, "semantic": 0.6}}
        | {"metadata": item.get("metadata"), "tags": item.get("tags")}
        for id, item in bank.items()
        if words & set(re.findall(r"\w+", item["content"].lower()))
    ]


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        address, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, body = unquote(address.path), json.loads(sent or "null")
        self.mock.requests.append((self.command, path, sent.decode()))
        self.mock.keys.add(self.headers.get("Authorization"))
        fault = self.mock.fault(self.command, path, body)
        if fault == HANG:
            self.mock.released.wait(20)
        reply = fault
        if fault in (None, DROP_AFTER):
            reply = self.mock.reply(self.command, path, parse_qs(address.query), body)
        if isinstance(fault, str):
            return
        data = json.dumps({"detail": "refused"} if isinstance(reply, int) else reply).encode()
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def log_message(self, *_):
        pass
