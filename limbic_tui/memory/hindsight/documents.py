"""What a project and a memory are called in a bank, what is sent of a memory, and how far a reply is believed."""

import re
from collections.abc import Iterable

from msgspec import Struct

from limbic_tui.model.clock import moment, stamp
from limbic_tui.model.memory import MEMORY_KINDS, WHO_LIMIT, WHY_LIMIT, Memory
from limbic_tui.model.project import Project, project_name
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.store.forgotten import Forgotten, hashed

OURS = "limbic-"
SESSION, SOURCE, USED = "limbic:session:", "limbic:source:", "limbic:used:"
HASH_DIGITS = 12  # that end the name of a bank
NAME_LIMIT = 30  # characters of a repository's name in that of its bank
SALIENCE = 0.8  # someone chose to share it, so it fades slowly
_ID = re.compile(r"[\w:.-]{1,100}", re.ASCII)


class Document(Struct, frozen=True):
    """A memory as a bank holds it. Sending one again replaces it, because its id is made from the memory's."""

    id: str
    text: str = ""
    metadata: dict[str, str] = {}
    tags: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return fingerprint([self.text, self.metadata, self.tags])


def bank_of(project: Project) -> str:
    """The name of a project's bank.

    It is the same on every machine, if the repository has a remote or a first commit. No path can be read from it.
    """
    label = "" if project.key == project.origin else project_name(project.key)
    name = re.sub(r"[^a-z0-9]+", "-", excerpt(label).lower())[:NAME_LIMIT].strip("-")
    return OURS + "-".join(filter(None, (name, hashed(project.key)[:HASH_DIGITS])))


def document_id(memory_id: str) -> str:
    return OURS + hashed(memory_id)


def document(memory: Memory) -> Document:
    """A memory as it is sent.

    It has neither the project's path nor `output`, which a tool wrote. The tags let `forget` find it.
    """
    metadata = {
        "version": "1",
        "id": memory.id,
        "ts": stamp(moment(memory.ts)),
        "kind": memory.kind,
        "by": "person" if memory.approved else memory.by,
        "basis": memory.basis,
        "who": excerpt(memory.who),
        "why": excerpt(memory.why),
        "sources": " ".join(memory.sources),
        "against": " ".join(memory.against),
    }
    tags = [SESSION + hashed(memory.session)] if memory.session else []
    tags += [SOURCE + hashed(id) for id in memory.sources]
    return Document(document_id(memory.id), excerpt(memory.text), {k: v for k, v in metadata.items() if v}, tuple(tags))


def use_tag(recall_id: str) -> str:
    """The tag that records a use. One for each use, so that sending it twice, or from two machines, counts once."""
    return USED + hashed(recall_id)[:10]


def uses(tags: Iterable[str]) -> set[str]:
    return {tag for tag in tags if tag.startswith(USED)}


def memory_id(found: Document) -> str:
    """The id of a document's memory.

    A document that limbic did not write, or that claims another's id, is named after itself.
    """
    claimed = found.metadata.get("id", "")
    return claimed if _ID.fullmatch(claimed) and document_id(claimed) == found.id else _foreign(found.id)


def received(found: Document, project: str) -> Memory:
    """A document as a memory.

    Anyone who can reach the server may have written it, so it is redacted and cut again, and is by `bank`.
    """
    said = found.metadata
    who, why = excerpt(said.get("who", ""), WHO_LIMIT), excerpt(said.get("why", ""), WHY_LIMIT)
    return Memory(
        id=memory_id(found),
        ts=_time(said.get("ts", "")),
        project=project,
        text=excerpt(found.text, RECORD_LIMIT - len(who) - len(why)),
        kind=next((kind for kind in MEMORY_KINDS if kind == said.get("kind")), "fact"),
        by="bank",
        inferred=said.get("basis") != "observed",
        who=who,
        why=why,
        salience=SALIENCE,
        sessions=1 + len(uses(found.tags)),
        sources=tuple(filter(_ID.fullmatch, said.get("sources", "").split())),
        against=tuple(filter(_ID.fullmatch, said.get("against", "").split())),
    )


def is_forgotten(found: Document, forgotten: Forgotten) -> bool:
    """Whether a document was forgotten here.

    It needs only the id and the tags, which is all that a bank's listing gives.
    """
    records = {found.id.removeprefix(OURS), hashed(_foreign(found.id)), *_tagged(found, SOURCE)}
    return not (records.isdisjoint(forgotten.records) and _tagged(found, SESSION).isdisjoint(forgotten.sessions))


def _tagged(found: Document, prefix: str) -> set[str]:
    return {tag.removeprefix(prefix) for tag in found.tags if tag.startswith(prefix)}


def _foreign(id: str) -> str:
    return f"b{hashed(id)[:12]}"


def _time(text: str) -> str:
    try:
        return stamp(moment(text))
    except (OverflowError, ValueError):
        return stamp(moment(""))
