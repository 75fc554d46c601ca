"""The folder of rule files."""

import os
from collections.abc import Container
from pathlib import Path

from msgspec import Struct

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import BrokenRule, Rule
from limbic_tui.store.encoding import decode
from limbic_tui.store.files import cannot_write, write_atomic

FILE_LIMIT = 1_000_000  # bytes; room for 2,000 quotes of full length
MOST_RULES = 10_000  # files; most commands read them all, at one to three seconds a thousand
_SUFFIXES = (".md", ".MD", ".Md", ".mD")
_LEFT_BY_EDITORS = ("~", ".swp", ".swo", ".tmp", "#")


class Loaded(Struct, frozen=True):
    rules: list[Rule]
    broken: list[BrokenRule]


class _Parsed(Struct, frozen=True):
    stat: tuple[int, ...]
    rule: Rule


def check_count(folder: Path, rules: int) -> None:
    if rules > MOST_RULES:
        message = f"{rules:,} rules are too many for {folder}: the limit is {MOST_RULES:,}."
        raise LimbicError(message, "Move the files that you no longer need out of it.")


class RuleFolder:
    """Parsed files are kept until they change on disk. Writers hold the home's lock."""

    def __init__(self, folder: Path, shared: bool = False) -> None:
        self.folder = folder
        self._shared = shared
        self._parsed: dict[Path, _Parsed] = {}

    def path(self, id: str) -> Path:
        files = [self.folder / f"{id}{suffix}" for suffix in _SUFFIXES]
        return next(filter(os.path.lexists, files), files[0])

    def ids(self) -> set[str]:
        """Names that are taken, those of broken files included."""
        return {file.stem.lower() for file in self._files()}

    def load(self) -> Loaded:
        """Every rule in Inbox order, and every file that is not one, with the reason."""
        rules, broken = [], []
        check_count(self.folder, len(files := self._files()))
        for file in files:
            try:
                rules.append(self._read(file))
            except (OSError, ValueError) as error:
                broken.append(BrokenRule(str(file), getattr(error, "strerror", None) or str(error)))
        return Loaded(sorted(rules, key=lambda rule: rule.place), broken)

    def all(self) -> list[Rule]:
        return self.load().rules

    def get(self, id: str) -> Rule | None:
        file = self.path(id)
        if file.parent != self.folder or not file.is_file():
            return None
        try:
            return self._read(file)
        except (OSError, ValueError) as error:
            raise LimbicError(f"{file} is not loaded: {error}", "Correct the file and try again.") from error

    def write(self, rule: Rule) -> None:
        from limbic_tui.store.rule_format import render

        write_atomic(self.path(rule.id), render(rule).encode())

    def delete(self, id: str) -> None:
        try:
            self.path(id).unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(self.path(id), error) from error

    def strike(self, file: str, events: Container[str]) -> int:
        """Take the quotes of some events out of a file that does not load as a rule, and count them."""
        try:
            lines = decode(Path(file).read_bytes()).split("\n")
        except (OSError, ValueError):
            return 0
        kept = [line for line in lines if not any(part in events for part in line.split("`")[1:2])]
        if len(kept) < len(lines):
            write_atomic(Path(file), "\n".join(kept).encode())
        return len(lines) - len(kept)

    def _files(self) -> list[Path]:
        files = sorted(self.folder.iterdir()) if self.folder.is_dir() else []
        return [file for file in files if not file.name.startswith(".") and not file.name.endswith(_LEFT_BY_EDITORS)]

    def _read(self, file: Path) -> Rule:
        from limbic_tui.store.rule_format import parse  # YAML is slow to import, and the first frame needs no rule

        if file.suffix.lower() != ".md" or not file.is_file():
            raise ValueError("only files whose name ends in .md are rules")
        if self._shared and file.is_symlink():
            raise ValueError("it is a symbolic link")
        status = file.stat()
        if status.st_size > FILE_LIMIT:
            raise ValueError(f"it has {status.st_size:,} bytes, and the limit is {FILE_LIMIT:,}")
        stat = (status.st_ino, status.st_mtime_ns, status.st_size)
        known = self._parsed.get(file)
        if known is None or known.stat != stat:
            known = self._parsed[file] = _Parsed(stat, parse(file.stem, decode(file.read_bytes()), self._shared))
        return known.rule
