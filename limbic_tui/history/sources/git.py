"""Asks git what has changed. No setting of the repository can make it run a program or alter the output."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from limbic_tui.history.sources.diff import NEW, OLD, Change, Line, changes
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import excerpt

WAIT = 120  # seconds for one call; the largest diffs take a few
NEW_FILE_LIMIT = 2_000_000  # bytes; a larger file is data, and is checked by its path alone
_GIT = ("git", "-c", "core.quotepath=false", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false")
_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames", "--submodule=short")
_PATCH = ("--unified=0", "--inter-hunk-context=0", f"--src-prefix={OLD}", f"--dst-prefix={NEW}")


class Message(NamedTuple):
    commit: str  # "" for one that is not made yet
    text: str


class Repository:
    def __init__(self, folder: Path, env: Mapping[str, str]) -> None:
        if not folder.is_dir():
            raise LimbicError(f"There is no folder {folder}.")
        self.top, self._env = folder, dict(env)
        self.top = Path(self._git("rev-parse", "--show-toplevel", hint="Run this in a git repository.").rstrip("\n"))

    def staged(self) -> list[Change]:
        return self._diff("--cached")

    def uncommitted(self, since: str = "") -> list[Change]:
        """From a commit to the files as they are, those that git does not know yet included."""
        base = self._git("merge-base", self._commit(since), "HEAD").strip() if since else self._head()
        new = self._git("ls-files", "--others", "--exclude-standard", "-z").split("\0")
        return self._diff(base) + [self._new_file(path) for path in new if path]

    def between(self, old: str, new: str) -> list[Change]:
        """What `new` has added since it left `old`, as a pull request shows it."""
        return self._diff(f"{self._commit(old)}...{self._commit(new)}")

    def messages(self, old: str, new: str) -> list[Message]:
        span = f"{self._commit(old)}..{self._commit(new)}"
        log = self._git("log", "--no-merges", "--reverse", "-z", "--encoding=UTF-8", "--format=%H %B", span, "--")
        return [Message(*entry.split(" ", 1)) for entry in log.split("\0") if entry]

    def history(self, most: int) -> tuple[list[list[str]], list[str]]:
        """The paths that each of the latest commits changed, and the tags, newest first."""
        log = self._git("log", "--no-merges", "--no-renames", "--name-only", "--format=%x00", f"-{most}", "--")
        commits = [[path for path in entry.split("\n") if path] for entry in log.split("\0")]
        return commits, self._git("tag", "--sort=-creatordate").split()

    def _commit(self, name: str) -> str:
        hint = f"{name!r} names no commit here. In CI, fetch the history as well (a shallow clone has none)."
        return self._git("rev-parse", "--verify", "--end-of-options", f"{name or 'HEAD'}^{{commit}}", hint=hint).strip()

    def _head(self) -> str:
        """Before the first commit, the empty tree."""
        try:
            return self._commit("HEAD")
        except LimbicError:
            return self._git("hash-object", "-t", "tree", "--stdin").strip()

    def _diff(self, what: str) -> list[Change]:
        return changes(self._git(*_DIFF, "--name-status", "-z", what, "--"), self._git(*_DIFF, *_PATCH, what, "--"))

    def _new_file(self, path: str) -> Change:
        file = self.top / path
        try:
            plain = file.is_file() and not file.is_symlink() and file.stat().st_size <= NEW_FILE_LIMIT
            data = file.read_bytes() if plain else b""
        except OSError:
            data = b""
        lines = [] if b"\0" in data else data.decode(errors="replace").replace("\r\n", "\n").split("\n")
        return Change(path, created=True, added=[Line(number, text) for number, text in enumerate(lines, 1)])

    def _git(self, *words: str, hint: str = "") -> str:
        try:
            done = subprocess.run(
                [*_GIT, *words], cwd=self.top, env=self._env, input=b"", capture_output=True, timeout=WAIT, check=False
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            raise LimbicError(f"git could not be run: {error}.", "`limbic review` needs git on the PATH.") from error
        if done.returncode:
            said = excerpt(done.stderr.decode(errors="replace")) or "no merge base"
            hint = "In CI, fetch the history as well (a shallow clone has none)." if "no merge base" in said else hint
            raise LimbicError(f"git {words[0]} failed: {said.removeprefix('fatal: ').rstrip('.')}.", hint)
        return done.stdout.decode(errors="replace")
