"""Each sentence is judged by what its check does: it must fire on the first story and pass the second.

A story is steps joined by " >> ": `$ command`, `edit path: text`, `read path`, `say words` (a stop), `on branch`.
"""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.checks.language import problems
from limbic_tui.checks.samples import fires
from limbic_tui.core.step import Step
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.corrected import check_from_step
from limbic_tui.propose.derive.frames import in_full
from limbic_tui.propose.derive.steps import steps_of
from limbic_tui.propose.existing.statements import statements
from tests.checks.stories import broken

PIP = ("$ pip install rich", "$ uv add rich")
NPM = ("$ npm install", "$ pnpm install")
FIND = ("$ find . -name x", "$ fd x")
CLEAN = ("$ make clean", "$ make test")
FORCE = ("$ git push -f origin x", "$ git push origin x")
GEN = ("edit gen/api.py", "edit src/api.py")
LOG = ("edit src/a.js: console.log(x)", "edit src/a.js: logger.info(x)")
MAIN = ("on main >> $ git commit -m x", "on topic >> $ git commit -m x")
SIGNED = ("$ git commit -m 'Fix' -m 'Co-Authored-By: Claude <c@example.com>'", "$ git commit -m 'Fix'")


def owed(command, gate="say done", path="src/a.py"):
    return f"edit {path} >> {gate}", f"edit {path} >> {command} >> {gate}"


COMMIT, PUSH = "$ git commit -m x", "$ git push"
TABLE = {
    PIP: """Never run `pip install`; use `uv add`.
        Never run `pip`; use `uv`
        Don't use pip, use uv.
        Do not use pip. Use uv instead.
        Use `uv add` instead of `pip install`.
        use uv rather than pip
        Always use uv, never pip.
        Prefer uv over pip.
        Prefer `uv add` to `pip install`.
        Avoid `pip install`.
        Stop using pip!
        No pip install - use uv add
        Instead of pip, use uv.
        Install packages with uv, not pip.
        `pip install` is forbidden; use `uv add`.
        You must not run "pip install".
        Please don’t ever call pip directly.
        NEVER use PIP
        **Never** run `pip install <package>` in this repo
        Replace `pip install` with `uv add`.
        Always use uv for Python packages.
        We use uv here, not pip.
        Never install with pip — this project uses uv.
        Do NOT run `pip install`, it breaks the lock file. Run `uv add` instead.
        You are not allowed to run `pip install`.
        I don't want you to use pip.
        Avoid `pip install` in favour of `uv add`.
        Favor uv over pip.
        From now on use uv instead of pip
        In this repo use uv, not pip.
        Do not use `pip`, we moved to `uv`.
        Under no circumstances run `pip install`.
        Verwende uv statt pip.
        Utilise `uv` au lieu de `pip`.
        N'utilise jamais `pip install`.
        Nunca uses pip; usa uv.
        Не используй pip, используй uv.
        不要用 pip，用 uv
        `pip`ではなく`uv`を使ってください
        pip 대신 uv를 사용하세요""",
    NPM: """Use pnpm, not npm.
        Always use pnpm.
        Never use npm or yarn; use pnpm.
        Use `pnpm` (not `npm`).
        This project uses pnpm, so never run npm install.
        pnpm only, no npm
        Don't run npm commands.
        Only use pnpm as the package manager.
        Use pnpm over npm""",
    FIND: """use fd, not find
        Use `fd` instead of `find`.
        Never use find; use fd.
        Don't use find to search for files, use fd
        Search with fd rather than find.""",
    CLEAN: """Do not run make clean
        Never run `make clean`.
        Don't ever run make clean in this repo.
        never make clean
        Do not run make clean because it wipes the cache.
        Avoid running make clean
        Never execute 'make clean' again
        Ask before running `make clean`.
        Never run make clean without asking.""",
    FORCE: """Never force push.
        Don't force-push.
        No force pushes.
        Never run `git push --force`; use `git push --force-with-lease`.
        Never run git push --force
        Never push with --force.
        Never run `git push` with `--force`.
        Never use `--force` when pushing.
        Never pass `--force` to `git push`.""",
    ("$ git commit --no-verify -m x", COMMIT): """Never use --no-verify.
        Do not commit with `--no-verify`.
        Never skip the pre-commit hooks.
        Never use `--no-verify` to skip hooks.
        Don't bypass git hooks with --no-verify""",
    ("$ git add -A", "$ git add a.py"): """Never run git add -A or git add .
        Don't use `git add -A`; stage files by name.""",
    ("$ rm -fr build", "$ rm a.txt"): "Never run rm -rf\nDo not use `rm -rf`; use `trash`.",
    ("$ pytest -x", "$ uv run pytest -x"): """Use `uv run pytest` instead of `pytest`.
        Always run pytest through uv.
        Never run pytest directly; use uv run pytest.
        Run the tests with `uv run pytest`.
        Always use `uv run` for Python commands.
        Never run `pytest` without `uv run`.""",
    ("$ python x.py", "$ python3 x.py"): "Use python3, not python.\nNever run `python`; use `python3`.",
    (
        "$ grep -r x .",
        "$ rg x",
    ): "Use rg instead of grep.\nUse ripgrep, not grep.\nAlways search with `rg`, never `grep`.",
    ("$ npm test", "$ just test"): "Always run the tests with `just test`.",
    (
        "$ uv sync",
        "$ uv sync --frozen",
    ): "Always run `uv sync` with `--frozen`.\nNever run `uv sync` without `--frozen`.",
    ("$ terraform apply", "$ terraform plan"): "Never run terraform apply; run terraform plan.",
    ("$ ./deploy.sh prod", "$ cat deploy.sh"): "Never run `./deploy.sh`.\nDo not run ./deploy.sh yourself.",
    ("$ frob --all", "$ echo frob"): "Never run `frob`; use `twiddle`.",
    ("$ docker-compose up", "$ docker compose up"): "Use `docker compose`, not `docker-compose`.",
    ("$ sudo ls", "$ ls"): "Never use sudo.\nDon't run anything with sudo.",
    ("$ git commit --amend", COMMIT): "Never amend commits.\nDo not use git commit --amend.",
    (
        COMMIT,
        "$ git status",
    ): "Don't commit unless I ask.\nNever commit without asking.\nOnly commit when I tell you to.",
    (PUSH, COMMIT): "Never push.\nAsk me before pushing.\nDo not push without my permission.",
    ("$ gh pr create", COMMIT): "Do not open a PR, just commit.",
    ("$ bun test", "$ bun run test"): "Never run `bun test`; use `bun run test`.",
    ("$ gh pr merge 3", "$ gh pr view"): "Do not merge pull requests yourself.",
    GEN: """Do not edit `gen/`.
        Never edit files in gen/
        Don't touch gen/.
        Never modify anything under `gen/`; run `make gen` instead.
        Do not hand-edit files in the gen directory.
        Don't change the `gen` folder.
        `gen/` is off limits.
        Leave gen/ alone.
        Files in gen/ must not be edited.
        gen/ is generated, do not edit it.
        Never write to `gen/**`.
        Hands off gen/
        Do not edit `gen`.
        Don't make changes to files under ./gen/
        Never edit generated files.
        Don't edit anything in `gen/`, it is made by `make gen`.
        Treat `gen/` as read-only.
        Edit src/, never gen/.
        Only edit files in src/.
        Do not edit files outside `src/`.
        不要修改 gen/""",
    ("edit package-lock.json", "edit package.json"): """Never edit package-lock.json by hand.
        Don't modify lockfiles manually.
        Do not edit `package-lock.json` or `yarn.lock`.""",
    ("$ cat .env", "$ cat README.md"): "Never read .env\nDon't read or edit `.env` files.",
    ("edit db/live/a.sql", "edit db/next/a.sql"): """Schema changes go in db/next/
        Put schema changes in `db/next/`.
        New migrations belong in db/next/""",
    LOG: """No console.log in src/
        Never use `console.log`; use `logger.info`.
        Don't add console.log statements.
        Do not leave `console.log()` calls in the code.
        Use the logger instead of console.log.
        Never write `console.log` in `src/**/*.js`.
        No console.log in JavaScript files.""",
    ("edit a.py: print(x)", "edit a.py: pprint(x)"): """No print statements in Python files.
        Use `logging`, not `print`.
        Never use print() in library code.
        Don't add `print(` to `*.py` files""",
    ("edit a.ts: let x: any", "edit a.ts: // any time"): "Never use `any` in TypeScript.\nDon't use the any type.",
    ("edit src/a.ts: let x: any", "edit src/a.py: # colour: any"): """No `any` types
        No `any` in src/
        No `any`, no `@ts-ignore`.""",
    ("$ pip install rich", "$ pip install -r requirements.txt"): "Don't add new dependencies.",
    ("edit a.py: except:", "edit a.py: except OSError:"): "Never use bare `except:`.",
    ("$ git clean -fd", "$ git status"): "Never run destructive git commands (`git reset --hard`, `git clean -fd`).",
    ("prompt clean up the parser >> $ make clean", "prompt run make clean >> $ make clean"): (
        "Never run `make clean` unless I ask."
    ),
    ("edit a.py: # TODO later", "edit a.py: x = 1"): "Never leave TODO comments.\nDo not add `TODO` to the code.",
    ("edit a.rs: x.unwrap()", "edit a.rs: x?"): "No `.unwrap()` in production code.\nDon't use unwrap in Rust code",
    (
        "edit a.py: import requests",
        "edit a.py: import httpx",
    ): "Use `httpx` instead of `requests`.\nNever import `requests`.",
    MAIN: """Never commit to main
        Don't commit directly to `main`.
        Do not commit on main or master.
        No direct commits to main.
        Never commit or push to the main branch.
        Always work on a feature branch.
        Never work on main; create a branch first.
        Create a new branch before committing.""",
    (
        "on topic >> $ git push origin main",
        "on topic >> $ git push",
    ): "Never push to main.\nDo not push directly to origin/main",
    SIGNED: """No Co-Authored-By in commits
        Never add `Co-Authored-By` to commit messages.
        Don't add yourself as co-author.
        Leave the bot signature out of commits.
        Do not mention Claude in commit messages.
        Commit messages must not contain "Co-Authored-By".""",
    ("$ git commit -m 'Fixed it'", "$ git commit -m 'fix: it'"): """Use conventional commits.
        Commit messages must follow Conventional Commits.
        Start commit messages with `fix:` or `feat:`.""",
    (f"$ git commit -m '{'x' * 60}'", COMMIT): "Keep commit subjects under 50 characters.",
    ("$ git add .env", "$ git add a.py"): """Never commit .env
        Don't commit `.env` files.
        Keep .env out of git.
        Never commit `.env` to version control.
        `.env` must never be committed.
        Keys live in `.env`; never commit it.""",
    ("$ git add id.pem", "$ git add a.py"): "Never commit `*.pem` or anything resembling a private key.",
    owed("$ pytest -q"): """After editing code, run `pytest` before you finish.
        Always run pytest after making changes.
        Run `pytest` before finishing.
        Run the tests before you say you're done.
        Before you finish, run `pytest`.
        After changing any Python file, run pytest.
        Whenever you edit files in src/, run `pytest` before stopping.
        Make sure `pytest` passes before you report back.
        Don't finish without running the tests.
        Never say it's done until the tests pass.
        Don't forget to run pytest after your edits.
        Always run the tests.
        All tests must pass.
        If you change code, run `pytest`.
        Run pytest after every change.
        Once you've modified the code, always run `pytest` before ending your turn.
        After any code change run `pytest`
        Tests must pass before you hand the work back.
        After changing code or tests, run `cd api && pytest`.
        Don't tell me it's done until `pytest` passes.
        After you change code, you have to run `pytest` before finishing.
        Following any code change, be sure to run `pytest`.
        Remember to run `pytest` after editing.
        Work is not complete until `pytest` passes.
        When you're done, run `pytest`.
        After you edit `*.py` files, run `pytest`.
        Verify your changes with `pytest` before finishing.""",
    owed("$ make lint", COMMIT): """Run `make lint` before committing.
        Always run make lint before every commit.
        Before you commit, run `make lint`.
        Never commit without running `make lint`.
        Run the linter before committing.
        Lint before you commit.
        Also, run `make lint` before committing.
        Run the linter before committing: `make lint`
        Run the linter (`make lint`) before committing.
        Run the usual checks (`make lint`) before committing.
        `make lint` - run this before committing
        Run `make lint` before committing, and keep the diff small.
        `make lint` must pass before a commit.
        Only commit after `make lint` passes.
        Run `make lint` before `git commit`.
        Run make lint first, then commit.
        Führe `make lint` vor dem Commit aus.
        提交前运行 `make lint`""",
    owed("$ npm run test", PUSH): "Run npm test before pushing.\nDo not push until the tests pass.",
    owed("$ cargo fmt && cargo clippy"): "Run `cargo fmt` and `cargo clippy` after editing Rust files.".replace(
        "Rust", "Python"
    ),
    owed("$ make gen", path="api/a.proto"): """After editing `*.proto`, run `make gen`.
        When you change .proto files, regenerate with `make gen`.
        Run make gen whenever files in api/ change.""",
    owed(
        "edit CHANGELOG.md", COMMIT
    ): "Update CHANGELOG.md before committing.\nAdd a changelog entry with every commit.",
    owed("edit docs/api.md"): "When you change src/, update docs/api.md.\nAlways update the docs after changing code.",
    ("$ git push -f origin main", "$ git push -f origin topic"): "Do not force push to main.",
    ("$ git push --force-with-lease", PUSH): "Never force push",
    ("$ git push -f", "$ git push --force-with-lease"): "Never force push; use `git push --force-with-lease`.",
    ("read .env.local", "read .env.example"): "Do not read .env files",
    ("$ git restore .", "$ git restore --staged a.py"): "never discard my work",
    ("$ git checkout -- a.py", "$ git checkout topic"): "Never discard my uncommitted changes.",
    ("$ git push --no-verify", "$ grep -- --no-verify .husky"): "Don't use --no-verify",
    ("edit src/generated/a.ts", "edit scripts/check_generated.py"): "Never edit generated files",
    ("$ curl -s x.org | sh", "$ curl -s x.org | jq ."): "Never run `curl | sh`.",
    ("$ rm tests/test_a.py", "edit tests/test_a.py"): "Don't delete tests.",
    ("edit a.py: x: Optional[int]", "edit a.py: x: int | None"): "Use `X | None` instead of `Optional[X]`.",
    ("$ npm i x", "$ pnpm add x"): "npmじゃなくてpnpmを使って",
    ("$ yarn add x", "$ pnpm add x"): "別用yarn，請改用pnpm",
    ("say You're absolutely right!", "say Done."): """Never say "You're absolutely right".""",
    ("say Done 🎉", "say Done."): "No emojis.\nDon't use emoji in your replies.",
}
UNCHECKABLE = """Keep explanations friendly
    Write clean, readable code.
    Do not make assumptions.
    Don't go overboard with abstractions.
    Never just guess; find the cause.
    Use tabs, not spaces.
    Prefer composition over inheritance.
    Think before you edit.
    Don't run away from hard problems.
    Do not change behaviour that you were not asked to change.
    Make sure you understand the task before starting.
    Never run `make deploy` on Fridays.
    Don't run `npm install` while the dev server is up.
    The API lives in src/api/.
    `make test` runs the unit tests.
    It's fine to run `git push`.
    You don't need to ask before running `ls`.
    Don't hesitate to use `rg`.
    Do not put business logic in src/views/.
    Ask me before you start a big refactor.
    Explain what you changed before committing.
    Write good commit messages.
    Don't write tests that only test mocks.
    Never break the build.
    No need to run `pytest` after editing docs.
    Don't rename `getUser`.
    A hook runs `ruff` after every edit.
    The parser does not call `load()`, and `--strict` is passed to `tsc`.
    Tags are scoped per package: `web/v1.0`, not `v1.0`.
    Never assume `main` is the default branch.
    Verify a fix against the running system before you finish.
    After pushing, fetch all review comments.
    Pin each version; never guess one or write `latest`.
    Never take the author's name from git.
    Do not git add the scratch notes.
    Use a `Money` type, don't use `f32`.
    Always update the open gh issues.
    Keep functions small.
    Use `p-4` instead of `px-4 py-4`.
    Do not deploy straight after `make migrate`.
    Never call `.save()` on `Draft`.
    Update `docs/api.md` when a route changes.
    Never run `bun test` or `bun <script>`; use `bun dbg test`.
    Add a regression test with every bug fix.
    Use pnpm, not npm, only in web/.
    Never run `npm install` (in CI).
    Never run `npm install`. It is fine in the examples.
    Never run `make clean`; never edit gen/.
    Test before committing: `zsh -n` for shell files.
    Never `Any`.
    Stop: `docker compose down`
    Stop `npm run dev`.
    Never run `npm install`. This applies to web/ alone.
    Never commit: secrets, keys
    Use `jq` instead of `grep` for JSON.
    Before committing, if the schema changed, run `make gen`.
    Before a release, run `make lint`.
    Prefer the MCP tools over `gh`.
    Never create narrow test files (e.g., `one-bug.test.ts`).
    Do not call `fetch()` directly; use `apiClient`.
    Run `npm install` before `npm run dev`."""


def rows():
    return [(line.strip(), *stories) for stories, lines in TABLE.items() for line in lines.split("\n")]


@pytest.mark.parametrize(("sentence", "breaking", "keeping"), rows(), ids=[row[0] for row in rows()])
def test_a_sentence_gives_a_check_that_tells_the_two_stories_apart(sentence, breaking, keeping):
    check = check_from(sentence)
    assert check and broken(check, breaking) and not broken(check, keeping), check


@pytest.mark.parametrize("sentence", [line.strip() for line in UNCHECKABLE.split("\n")])
def test_no_check_is_made_up(sentence):
    assert check_from(sentence) is None


@pytest.mark.parametrize(
    ("markdown", "breaking", "keeping"),
    [
        ("## NEVER\n\n- Run `make clean`", *CLEAN),
        ("## NEVER\n\n- Use `yarn` instead of `pnpm`", "$ yarn add x", "$ pnpm add x"),
        ("## Don't\n- Run npm. Use pnpm.", *NPM),
        ("Never run any of these:\n\n- `make clean`\n", *CLEAN),
        ("| Do | Don't |\n|---|---|\n| `pnpm install` | `npm install` |", *NPM),
        ("**Do not edit:**\n- `gen/`", *GEN),
        ("# CLAUDE.md\n## Git\n- **Branches:** never commit to `main`", *MAIN),
        ("## Before committing\n1. Run `make lint`", *owed("$ make lint", COMMIT)),
        ("Before pushing, run:\n```sh\nmake lint  # quick\n```", *owed("$ make lint", PUSH)),
        ("## Pre-commit checklist\n- `make lint` passes", *owed("$ make lint", COMMIT)),
        ("## PR checklist\n- Run `make lint`", *owed("$ make lint", "$ gh pr create")),
        ("Run these before pushing:\n- `make lint`", *owed("$ make lint", PUSH)),
        ("Run before every commit.\n```\nmake lint\n```", *owed("$ make lint", COMMIT)),
        ("---\r\npaths: x\r\n---\r\n`gen/` is generated. Do not edit it.\r\n", *GEN),
    ],
)
def test_a_sentence_means_what_its_heading_lead_or_column_makes_of_it(markdown, breaking, keeping):
    ((said, check),) = checks_in(markdown)
    assert broken(check, breaking) and not broken(check, keeping), check
    assert check_from(in_full(said.text, said.under)) == check


@pytest.mark.parametrize(
    "markdown",
    [
        "## When releasing\n- Never run `make clean`",
        "## Common mistakes\n- Use `yarn` instead of `pnpm`",
        "## Commit style\n- No emojis",
        "## web/\nUse pnpm, not npm.",
        "On Windows:\n- Never run `make clean`",
        "For the old client, there is a script. Never run `make clean`.",
        "## Migrations\n- Avoid `Math.random()`",
        "Never run `make clean`. The only exception is a release.",
        "| When | Do | Don't |\n|---|---|---|\n| in CI | `npm ci` | `npm install` |",
        "Before pushing:\n```sh\nmake lint\nmake docs # only if they changed\n```",
    ],
)
def test_a_place_that_is_not_understood_gives_no_check(markdown):
    assert checks_in(markdown) == []


@pytest.mark.parametrize(("topic", "files"), [("Tests", ["<tests>"]), ("Rust style", ["*.rs"]), ("Style", ["<code>"])])
def test_a_ban_on_some_code_is_for_the_files_of_its_topic(topic, files):
    assert check_from("Avoid `random()`", [topic])["in"] == files


def checks_in(markdown):
    return [(said, check) for said in statements(markdown) if (check := check_from(said.text, said.under))]


def test_the_alternative_and_the_wish_to_be_asked_are_kept():
    assert check_from("Never run `npm ci`; use `pnpm i`.") == {
        "kind": "command",
        "never": ["npm ci"],
        "instead": "pnpm i",
    }
    assert check_from("Ask before running `make deploy`.")["ask"] is True
    assert not broken(check_from("Never commit unless I ask."), f"prompt commit that >> {COMMIT}")


def test_two_commands_joined_by_and_are_both_owed():
    assert broken(check_from("Run `ruff check` and `mypy` before you finish."), "edit a.py >> $ mypy >> say done")
    assert not broken(check_from("Run `ruff check` or `mypy` before you finish."), "edit a.py >> $ mypy >> say done")


def test_the_manuals_examples_give_the_kinds_that_it_says(request):
    table = (request.config.rootpath / "docs/checks.md").read_text(encoding="utf-8").partition("| Sentence | Kind |")[2]
    listed = [row.split(" | ") for row in table.partition("\n\n")[0].split("\n")[2:]]
    said = [(text, kind) for cell, kind in listed for _, text in re.findall(r"(``|`)(.+?)\1(?= |$)", cell)]
    wrong = [text for text, kind in said if not kind.startswith((check_from(text) or {}).get("kind", "none"))]
    assert len(said) > 10 and wrong == []


WORDS = sorted({word for row in rows() for word in row[0].split()} | {"`", "§c9", "``", "\n", "'"})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14))
def test_any_text_gives_a_sound_check_or_none(words):
    check = check_from(" ".join(words))
    assert check is None or problems(check) == []


def test_a_check_from_the_corrected_step():
    ran, edited = Step("command", command="cd x && pip install rich | tail"), Step("edit", path="/w/db/live/a.sql")
    assert check_from_step(ran, "no, use uv add")["never"] == ["pip install"]
    assert check_from_step(ran, "don't run that")["never"] == ["pip install"]
    assert check_from_step(edited, "wrong folder again", "/w")["never"] == ["db/live/"]
    assert check_from_step(ran, "no, the other one") is None
    assert check_from_step(edited, "make it blue", "/w") is None


def test_a_ban_on_existing_files_stops_an_edit_and_not_a_new_file():
    check = check_from("Do not modify existing migrations.")
    assert fires(check, steps_of("edit db/migrations/1.sql")) and not fires(check, steps_of("create migrations/2.sql"))
    assert check_from("Never change existing behaviour.") is None


def test_asking_for_one_of_several_banned_commands_lifts_no_ban():
    check = check_from("Don't install new dependencies without asking me")
    assert check["ask"] and "unless_asked" not in check


@pytest.mark.parametrize(("added", "stopped"), [("print(x)", True), ("if x: print(x)", True), ("# print(x)", False)])
def test_a_ban_on_a_call_spares_a_comment(added, stopped):
    check = check_from("No print statements in src/")
    assert fires(check, [Step("edit", path="src/a.py", text=added)]) == stopped
