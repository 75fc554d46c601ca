"""The named sets of the check language: <code>, <tests> and the like."""

from __future__ import annotations

_CODE = (
    " py pyi js jsx mjs cjs ts tsx mts cts go rs java kt kts scala swift m mm c h cc cpp cxx hpp cs fs rb php ex exs "
    "erl hs ml clj lua dart zig nim r jl pl vue svelte astro sol elm gleam groovy sh sql css scss html "
)
_DOCS = ("md", "mdx", "rst", "adoc")
_TEST_FOLDERS = frozenset(("test", "tests", "__tests__", "spec", "e2e", "testdata", "integration_test", "cypress"))
_TEST_WORDS = ("test", "tests", "conftest", "unittest")
# Paths come in lower case, so CartTest.java is told from backtest.py by its language.
_NAMED_AS_CLASSES = ("java", "kt", "scala", "groovy", "cs", "fs", "swift", "m", "php", "cpp")
# What a run of the tests leaves behind is no test.
_LEFTOVERS = (".log", ".out", ".pyc", ".tmp", ".bak", ".orig", ".db", ".sqlite")
_CACHES = frozenset(("__pycache__", ".pytest_cache", "node_modules", "test-results", "dist"))
_SCRATCH = ("node_modules", "tmp", "scratch")


def is_kept(path: str) -> bool:
    """False for what tools and agents leave in a project, which is most of what lies in hidden folders."""
    *folders, name = path.split("/")
    hidden = any(part in _SCRATCH or (part.startswith(".") and part != ".github") for part in folders)
    return not hidden and ".local." not in name


def _is_code(path: str) -> bool:
    _, dot, suffix = path.rpartition(".")
    page = suffix in ("html", "css") and "docs" in path.split("/")
    return bool(dot) and f" {suffix} " in _CODE and is_kept(path) and not page


def _is_document(path: str) -> bool:
    return path.rpartition(".")[2] in _DOCS and is_kept(path)


def _is_test(path: str) -> bool:
    *folders, name = path.split("/")
    if name.endswith(_LEFTOVERS) or not _CACHES.isdisjoint([*folders, name]):
        return False
    stem, _, suffix = name.rpartition(".")
    last_word = stem.replace("-", "_").replace(".", "_").rpartition("_")[2]
    is_class = suffix in _NAMED_AS_CLASSES and stem.endswith(("test", "tests")) and stem != "latest"
    named = stem.startswith(("test_", "test-")) or stem.endswith((".spec", "_spec")) or last_word in _TEST_WORDS
    return not _is_document(path) and (named or is_class or not _TEST_FOLDERS.isdisjoint(folders))


PATHS = {"<code>": _is_code, "<tests>": _is_test, "<docs>": _is_document}
SAMPLE_PATHS = {"<code>": "src/main.py", "<tests>": "tests/test_main.py", "<docs>": "docs/guide.md"}

_TASKS = "npm|pnpm|yarn|bun|make|just|task|mise|turbo|nx|lerna|rake|deno|composer|hatch|pdm|poe|gradle|gradlew|mvn|mvnw"
# Tasks with these names run every kind of check, more often than not.
_EVERYTHING = f"{_TASKS} check|check:*|check-all|ci|ci:*|verify|validate|precommit|pre-commit|preflight|qa"
COMMANDS = {
    "<tests>": (
        "pytest|py.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum|karma",
        f"{_TASKS} *test*|e2e*|cov*|spec",
        "go|cargo|dotnet|swift|mix|flutter|dart|zig|bazel|sbt|playwright|xcodebuild|rails|ng|stack|cabal|forge test",
        "artisan|meson|lein|gleam|dune|bazelisk|hardhat|rebar3|crystal|django-admin test",
        "Invoke-Pester|cucumber|nose2|paratest|behat",
        "cargo nextest|llvm-cov|xtask", "cargo insta test", "wasm-pack test",
        "node|tsx --test", "cypress run", "pnpm|yarn|bun vitest|jest|playwright",
        "python* manage.py test", "manage.py test", "python*|node|ruby *test*.*", "*test*.sh", _EVERYTHING,
    ),
    "<lint>": (
        "eslint|flake8|pylint|golangci-lint|rubocop|swiftlint|ktlint|oxlint|shellcheck|staticcheck|stylelint|pre-commit"
        "|prek|markdownlint*|phpstan|clang-tidy|hk|ultracite",
        f"{_TASKS} *lint*|clippy|biome", "ruff check", "biome check|lint|ci", "cargo *clippy", "go vet", "next lint",
        _EVERYTHING,
    ),
    "<format>": (
        "prettier|black|gofmt|gofumpt|goimports|rustfmt|clang-format|swiftformat|isort|dprint|shfmt|pre-commit|prek",
        f"{_TASKS} *fmt*|*format*|*fix*|prettier*|spotless*|biome", "biome check",
        "ruff|biome|dotnet|mix|dart|go|cargo|terraform|tofu|zig|golangci-lint *fmt|format", "oxfmt|ultracite",
        _EVERYTHING,
    ),
    "<typecheck>": (
        "mypy|pyright|basedpyright|ty|pyrefly|tsc|tsgo|vue-tsc|svelte-check",
        f"{_TASKS} *typecheck*|*type-check*|*types*|tsc*|mypy|build*", "cargo check|build|*clippy|test",
        "go vet|build|test", _EVERYTHING,
    ),
    "<build>": (
        "tsc|webpack|xcodebuild|ninja|tsup", f"{_TASKS} *build*|compile|package|assemble*|all|verify",
        "go|cargo|dotnet|swift|flutter|zig|bazel|vite|next|astro|docker|uv|poetry|mkdocs build", "cmake --build",
        "build*.sh",
    ),
}  # fmt: skip
_PATH_NAMES = {"<code>": "code", "<tests>": "tests", "<docs>": "documents"}
_JOB_NAMES = {
    "<tests>": "the tests", "<lint>": "the linter", "<format>": "the formatter", "<typecheck>": "the type checker",
    "<build>": "the build",
}  # fmt: skip


def command_name(entry: str) -> str:
    return _JOB_NAMES.get(entry) or (entry.replace(":", " ", 1) if entry.startswith("tool:") else f"`{entry}`")


def path_name(entry: str) -> str:
    return _PATH_NAMES.get(entry, entry)
