"""Reads from a project's own files and git log how it is tested, linted and released, and what changes together."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

Read = Callable[[str], str | None]  # a file's text by its path in the project, or None if there is no such file

JOBS = {"test": "Run the tests", "lint": "Lint", "typecheck": "Check types", "format": "Format", "release": "Release"}
_ALIASES = {"tests": "test", "fmt": "format", "type-check": "typecheck", "publish": "release"}
_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_TASK_FILES = {"justfile": "just", "Justfile": "just", "Makefile": "make"}
_DOCS = ("CONTRIBUTING.md", "RELEASING.md", "DEVELOPMENT.md", "README.md", "docs/CONTRIBUTING.md", "docs/releasing.md")
# Only a plain call of a known runner is taken from prose, which may have been written by anyone.
_DOCUMENTED = re.compile(
    r"(?m)(?:^(?:\$ )?|`)((?:make|just|task|npm|pnpm|yarn|bun|cargo|go|uv|poetry|tox|nox"
    r"|pytest|mvn|dotnet|python3?|\./[\w/.-]+)"
    r"(?: [\w:./=-]+){0,4})(?:`|\s*$|\s+#)"
)
TOGETHER, TOGETHER_SHARE = 4, 0.75  # commits, and their share of all that touched either file
LARGEST_COMMIT = 12  # files; a sweeping change ties nothing together
MOST_PAIRS = 3
_EXPECTED = re.compile(r"(?i)lock|\.sum$|changelog")  # everyone knows that these follow other files


class Fact(NamedTuple):
    key: str  # stays the same when the fact is learned again
    text: str
    source: str
    files: tuple[str, ...] = ()


def commands(read: Read) -> list[Fact]:
    """The project's command for each job.

    A task runner's word goes before a tool's default, since the project wrote it.
    """
    found: dict[str, Fact] = {}
    for name, command, file in (*_tasks(read), *_scripts(read), *_defaults(read), *_documented(read)):
        if (job := _ALIASES.get(name, name)) in JOBS:
            found.setdefault(job, Fact(job, f"{JOBS[job]} with `{command}`.", file, (file,)))
    return list(found.values())


def history(commits: Sequence[Sequence[str]], tags: Sequence[str], news: Callable[[str, str], bool]) -> list[Fact]:
    """The facts that a repository's history shows.

    `commits` holds the paths that each changed, and `tags` is newest first. `news` is whether to tell a pair.
    """
    small = [sorted(p for p in paths if not _EXPECTED.search(p)) for paths in commits if len(paths) <= LARGEST_COMMIT]
    alone = Counter(path for paths in small for path in paths)
    facts: list[Fact] = []
    for (one, other), both in Counter(pair for paths in small for pair in combinations(paths, 2)).most_common():
        either, told = alone[one] + alone[other] - both, {path for fact in facts for path in fact.files}
        close = both >= max(TOGETHER, TOGETHER_SHARE * either) and len(facts) < MOST_PAIRS
        if close and not told & {one, other} and news(one, other):
            text = f"`{one}` and `{other}` change together: when you edit one, check the other."
            facts.append(Fact(f"{one} {other}", text, f"git log, {both} of {either} commits", (one, other)))
    if len(versions := [tag for tag in tags if re.fullmatch(r"v?\d+\.\d+\.\d+", tag)]) > 1:
        form = "vX.Y.Z" if versions[0].startswith("v") else "X.Y.Z"
        facts.append(Fact("tags", f"Releases are git tags of the form `{form}`.", "git tag"))
    return facts


def _tasks(read: Read) -> Iterator[tuple[str, str, str]]:
    for file, runner in _TASK_FILES.items():
        names = re.findall(r"(?m)^@?([\w-]+)(?: [^:=\n]*(?:=[^:\n]*)?)?:(?!=)", read(file) or "")
        yield from ((name, f"{runner} {name}", file) for name in names)
    for file in ("mise.toml", ".mise.toml"):
        yield from ((name, f"mise run {name}", file) for name in _table(tomllib.loads, read(file), "tasks"))


def _scripts(read: Read) -> Iterator[tuple[str, str, str]]:
    runner = next((name for lock, name in _LOCKS.items() if read(lock) is not None), "npm")
    if declared := re.search(r'"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)\b', read("package.json") or ""):
        runner = declared[1]
    for name, script in _table(json.loads, read("package.json"), "scripts").items():
        if "no test specified" not in str(script):
            yield (
                name,
                f"{runner} test" if name == "test" and runner != "bun" else f"{runner} run {name}",
                "package.json",
            )


def _defaults(read: Read) -> Iterator[tuple[str, str, str]]:
    text = read("pyproject.toml")
    tools = _table(tomllib.loads, text, "tool")
    run = "uv run " if read("uv.lock") is not None else "poetry run " if "poetry" in tools else ""
    if "pytest" in (text or ""):
        yield "test", f"{run}pytest", "pyproject.toml"
    for tool, job, command in (
        ("ruff", "lint", "ruff check"),
        ("mypy", "typecheck", "mypy ."),
        ("black", "format", "black ."),
    ):
        if tool in tools:
            yield job, run + command, "pyproject.toml"
    for file, job, command in (
        ("tox.ini", "test", "tox"),
        ("Cargo.toml", "test", "cargo test"),
        ("Cargo.toml", "lint", "cargo clippy"),
        ("go.mod", "test", "go test ./..."),
        (".golangci.yml", "lint", "golangci-lint run"),
        (".pre-commit-config.yaml", "lint", "pre-commit run --all-files"),
        ("pom.xml", "test", "mvn test"),
        ("gradlew", "test", "./gradlew test"),
    ):
        if read(file) is not None:
            yield job, command, file


def _documented(read: Read) -> Iterator[tuple[str, str, str]]:
    for file in _DOCS:
        for command in _DOCUMENTED.findall(read(file) or ""):
            if not re.search(r"\b(?:install|add)\b", command):
                yield from ((word, command, file) for word in re.findall(r"[a-z]+", command.replace("pytest", "test")))


def _table(parse: Callable[[str], Any], text: str | None, key: str) -> dict[str, Any]:
    try:
        found = parse(text or "").get(key)
    except (ValueError, AttributeError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
