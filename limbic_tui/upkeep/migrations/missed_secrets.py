"""Format 1 was written with a redaction that missed many secrets. This takes them out of a home and of a pack."""

import json
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files import decoded, places, session
from limbic_tui.decide.identity.lineage import lineage_of
from limbic_tui.deliver.publish import publish
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.oracle.cache import AnswerFolder
from limbic_tui.oracle.wire import cleaned
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home
from limbic_tui.store.journal import read_journal, write_journal
from limbic_tui.store.lineages import read_lineages, write_lineages
from limbic_tui.store.pack import PackData
from limbic_tui.store.rule_format import parse, render
from limbic_tui.store.tables import TABLES
from limbic_tui.upkeep.migrations.redacted import WORDED, changed_fields, redacted_entry, redacted_record, redacted_rule

_STRING = r'"(?:\\.|[^"\\\n])*"'  # in JSON
_OPENING = rf'(?<="opening":){_STRING}'  # of a rule's sentence, in a session's file
_QUOTE = r"(?m)^- (?:[\d-]{10} )?`[^`\n]+` (?P<words>.*)"


def redact_home(home: Home) -> None:
    """The queue for a Hindsight server holds no text: a memory that changes here is sent again, over the old one."""
    home.sweep()
    _ledger(home)
    _rules(home)
    _journal(home)
    _answers(home)
    home.clear_cache()
    _substitute(home.path / "crash.log", r"(?s).+", lambda log: redact(log[0]))
    _hook_files(home)


def redact_pack(data: PackData) -> None:
    with suppress(KeyError, TypeError, AttributeError):  # it is no whole pack, which its reader then says
        for table in WORDED:
            for row in data["tables"].get(table, ()):
                row.update(changed_fields(table, row))
        for packed in data["rules"]:
            with suppress(ValueError):  # a rule that is gone has no file, and merging reports a broken one
                packed["file"] = render(redacted_rule(parse(packed["id"], packed["file"])))


def _ledger(home: Home) -> None:
    for table in WORDED:
        home.ledger.put([new for old in home.ledger.each(TABLES[table]) if (new := redacted_record(old)) != old])


def _rules(home: Home) -> None:
    """The lineages follow and the files keep their times, so that no merge takes this for the person's edit."""
    loaded, known = home.rules.load(), read_lineages(home)
    changed = [(old, new) for old in loaded.rules if (new := redacted_rule(old)) != old]
    for old, new in changed:
        line = known.rules.get(old.id)
        if line and line.seen == lineage_of(old, line.names, line.changed, line.edits).seen:
            known.rules[old.id] = replace(line, seen=lineage_of(new, line.names, line.changed, line.edits).seen)
    write_lineages(home, known)
    for _, new in changed:
        before = (path := home.rules.path(new.id)).stat()
        home.rules.write(new)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for broken in loaded.broken:
        _substitute(Path(broken.file), _QUOTE, lambda line: line[0].removesuffix(line["words"]) + redact(line["words"]))


def _journal(home: Home) -> None:
    old = read_journal(home)
    new = old.with_rules(redacted_rule)
    new = replace(new, done=list(map(redacted_entry, new.done)), undone=list(map(redacted_entry, new.undone)))
    if new != old:
        write_journal(home, new)


def _answers(home: Home) -> None:
    folder = AnswerFolder(home)
    for path in sorted(home.path.glob("oracle/answers/*.json")):
        old = folder.load(path.stem)
        if (new := {key: replace(kept, answer=cleaned(kept.answer)) for key, kept in old.items()}) != old:
            folder.add(path.stem, new)


def _hook_files(home: Home) -> None:
    """What a running session needs is edited: its arms, and what it is handed back. The rest is made again."""
    for path in Path(hook_files.place(str(home.path), session.FOLDER)).glob("*.jsonl"):
        _substitute(path, _OPENING, _redacted_json)
    for path in Path(hook_files.place(str(home.path), places.RESCUED_FOLDER)).glob("*.json"):
        _substitute(path, _STRING, _redacted_json)
    for folder in (places.RECALL_FOLDER, decoded.FOLDER):
        shutil.rmtree(hook_files.place(str(home.path), folder), ignore_errors=True)
    if os.path.exists(hook_files.place(str(home.path), hook_files.BRIEF)):
        with suppress(LimbicError):  # a slip in config.toml must not lock the home; the hook has a stale brief rebuilt
            publish(home)


def _redacted_json(string: re.Match[str]) -> str:
    with suppress(ValueError):  # a line that a kill has torn
        if (clean := redact(text := json.loads(string[0]))) != text:
            return json.dumps(clean)
    return string[0]


def _substitute(path: Path, pattern: str, replacement: Callable[[re.Match[str]], str]) -> None:
    """Replaces a pattern in a file, and leaves every other byte as it is."""
    with suppress(OSError):
        old = path.read_bytes().decode(errors="surrogateescape")
        if (new := re.sub(pattern, replacement, old)) != old:
            write_atomic(path, new.encode(errors="surrogateescape"))
