"""Talks to a Hindsight server through its official client, which is imported only once the server listens.

Whatever else is slow to import waits for its use too, since most homes have no server.
"""

import importlib.util
import sys
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from limbic_tui import __version__
from limbic_tui.agents.registration import HINDSIGHT_KEY
from limbic_tui.memory.hindsight.documents import Document, uses
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import excerpt

T = TypeVar("T")
CONNECT_WAIT = 1.0  # seconds; enough for any distance, and short enough to go unnoticed when nothing answers
PAGE = 500  # documents in one listing
RECALL_TOKENS = 2000  # about 40 memories
QUERY_LIMIT = 400  # characters; the server refuses a query of more than 500 tokens
REASON_LIMIT = 160
_CLIENT = "hindsight-client>=1.1,<2"  # the extra `hindsight`
_REFUSALS = (400, 404, 409, 413, 422)  # the fault lies with this request, so others may pass


class Away(LimbicError):
    """The server cannot be used now. `slow` is true if finding that out took time."""

    def __init__(self, message: str, hint: str = "", *, slow: bool = False) -> None:
        super().__init__(message, hint)
        self.slow = slow


class Refused(LimbicError):
    """The server works, and will not take this request."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Hit(NamedTuple):
    document: Document
    likeness: float | None  # the cosine with the query, if the server tells it


class Server:
    """Each call waits at most `wait` seconds, and raises `Away` or `Refused`."""

    def __init__(self, url: str, key: str, wait: float) -> None:
        self.url, self._key, self.wait = url, key.strip(), wait
        self._listens = False

    def version(self) -> str:
        return excerpt(self._call(lambda client: client.aget_version()).api_version, REASON_LIMIT)

    def retain(self, bank: str, documents: Sequence[Document]) -> None:
        """Returns once they are stored."""
        items = [
            {
                "document_id": each.id,
                "content": each.text,
                "timestamp": each.metadata.get("ts"),
                "metadata": each.metadata,
                "tags": list(each.tags),
                # Otherwise the server's model consolidates once for each set of tags, and every document has its own.
                "observation_scopes": "shared",
            }
            for each in documents
        ]
        if not self._call(lambda client: client.aretain_batch(bank, items)).success:
            raise Away(f"The Hindsight server at {self.url} did not store what it was sent.")

    def tags(self, bank: str, id: str) -> list[str] | None:
        """A document's tags, or None if the bank has no such document."""
        found = self._or_none(lambda client: client.documents.get_document(bank, id))
        return None if found is None else list(found.tags or ())

    def count_uses(self, bank: str, id: str, used: set[str]) -> None:
        """Hindsight has no call for feedback, so uses are tags of the document."""
        tags = self.tags(bank, id)
        if tags is not None and not used <= uses(tags):
            request = {"tags": sorted({*tags, *used})}
            self._or_none(lambda client: client.documents.update_document(bank, id, request))

    def delete(self, bank: str, id: str) -> None:
        self._or_none(lambda client: client.documents.delete_document(bank, id))

    def listing(self, bank: str) -> list[Document]:
        """The ids and tags of a bank's documents."""
        found: list[Document] = []

        def more(client: Any) -> Any:
            return client.documents.list_documents(bank, limit=PAGE, offset=len(found))

        while page := self._or_none(more):
            found += [Document(each.id, tags=tuple(each.tags or ())) for each in page.items]
            if not page.items or len(found) >= page.total:
                break
        return found

    def recall(self, bank: str, query: str) -> list[Hit]:
        """Only what a document stands behind: nothing else could be forgotten, or traced to a rule's evidence."""
        asked = excerpt(query, QUERY_LIMIT)
        if not any(map(str.isalnum, asked)):  # which the server refuses
            return []
        options = {"types": ["world", "experience"], "max_tokens": RECALL_TOKENS, "budget": "low"}
        reply = self._or_none(lambda client: client.arecall(bank, asked, **options))
        results = [each for each in reply.results if each.document_id] if reply else []
        return [Hit(_document(each), (each.scores.semantic or 0.0) if each.scores else None) for each in results]

    def reflect(self, bank: str, question: str, context: str) -> tuple[str, list[Document]]:
        """The answer and the facts under it. Refused by a server that has no model."""
        asked = excerpt(question, QUERY_LIMIT)
        options = {"include_facts": True, "exclude_mental_models": True, "fact_types": ["world", "experience"]}
        reply = self._call(lambda client: client.areflect(bank, asked, context=context, **options))
        return reply.text, list(map(_document, (reply.based_on and reply.based_on.memories) or ()))

    def _or_none(self, request: Callable[[Any], Awaitable[Any]]) -> Any:
        try:
            return self._call(request)
        except Refused as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            return None

    def _call(self, request: Callable[[Any], Awaitable[Any]]) -> Any:
        self._knock()
        import asyncio

        from limbic_tui.model.threads import started

        async def send() -> Any:
            from hindsight_client import Hindsight

            client: Any = Hindsight(self.url, self._key or None, self.wait, f"limbic/{__version__}", max_attempts=1)
            try:
                return await asyncio.wait_for(request(client), self.wait)
            finally:
                await client.aclose()

        try:
            return started(lambda: asyncio.run(send())).result()  # the caller may have an event loop running
        except Exception as error:  # the client lets through the errors of three libraries
            raise self._explained(error) from None  # a traceback could show the key

    def _knock(self) -> None:
        """Checks that the server answers.

        The client takes a second to import, which a server that is away should not cost.
        """
        if self._listens:
            return
        import socket
        import urllib.request

        from limbic_tui.model.threads import started

        require_client()
        address = urlsplit(self.url)
        proxied = urllib.request.getproxies().get(address.scheme) and not urllib.request.proxy_bypass(address.netloc)
        try:
            if not proxied:
                place = (address.hostname, address.port or (443 if address.scheme == "https" else 80))
                started(lambda: socket.create_connection(place, CONNECT_WAIT).close()).result(CONNECT_WAIT)
        except (OSError, ValueError) as error:
            raise self._explained(error) from None
        self._listens = True

    def _explained(self, error: Exception) -> LimbicError:
        server, status = f"The Hindsight server at {self.url}", getattr(error, "status", None)
        if isinstance(error, TimeoutError):
            return Away(f"{server} did not answer in time.", slow=True)
        if isinstance(error, ImportError):
            return Away(
                f"The Hindsight client cannot be loaded ({excerpt(str(error), REASON_LIMIT)}).", _how_to_install()
            )
        if status in (401, 403):
            return Away(f"{server} {'refused the' if self._key else 'wants a'} key.", f"Put it in {HINDSIGHT_KEY}.")
        said = str(getattr(error, "body", None) or getattr(error, "strerror", None) or error)
        reason = excerpt(said.replace(self._key, "[key]") if self._key else said, REASON_LIMIT)
        if status in _REFUSALS:
            return Refused(f"{server} answered {status}: {reason}", int(status or 0))
        return Away(f"{server} is away ({reason or type(error).__name__}).")


def require_client() -> None:
    if not importlib.util.find_spec("hindsight_client"):
        raise Away("A Hindsight server is set, but its client is not installed.", _how_to_install())


def _document(fact: Any) -> Document:
    metadata = {"ts": getattr(fact, "mentioned_at", None) or "", **(fact.metadata or {})}
    return Document(fact.document_id or fact.id or "", fact.text, metadata, tuple(fact.tags or ()))


def _how_to_install() -> str:
    """Into the environment that limbic runs in, whichever tool made it."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f'Run: pipx inject {Path(sys.prefix).name} "{_CLIENT}"'
    if importlib.util.find_spec("pip"):
        return f'Run: "{sys.executable}" -m pip install "{_CLIENT}"'
    return f'Run: uv pip install --python "{sys.executable}" "{_CLIENT}"'
