"""Reads from a git or gh command what it commits, where it pushes, and the text that it publishes."""

from __future__ import annotations

from limbic_tui.checks.action import Action
from limbic_tui.checks.commands import has_option, layer
from limbic_tui.checks.spelling import names_files
from limbic_tui.core.shell.line import UNKNOWN, Command, joined

BEFORE_A_COMMIT = ["git add|status|diff"]
COMMITTING = "git commit|merge|cherry-pick|revert|am"
EVERY_BRANCH = "every branch"  # no branch has a space in its name
_LEAVES_UNCOMMITTED = "--abort|--quit|--no-commit|--squash"
_VALUED = frozenset(("-F", "--file", "-C", "-c", "--author", "--date", "--trailer", "--fixup", "-o", "--push-option"))


def form_of(command: Command, pattern: str) -> list[str]:
    at = layer(pattern, command)
    return command.forms[at] if at >= 0 else []


def message(action: Action, command: Command) -> tuple[str, bool] | None:
    """The message of a `git commit`, and whether all of it is known. None for another command."""
    form = form_of(command, "git commit")
    if not form:
        return None
    pieces = _values(form, "m", "--message") + _files(action, command, _values(form, "F", "--file"))
    trailers = [trailer.replace("=", ": ", 1) for trailer in _values(form, "", "--trailer")]
    signed = ["Signed-off-by:"] if has_option("-s|--signoff", form) else []
    text = "\n\n".join(pieces + trailers + signed)
    return text, bool(pieces) and _known(text)


def pull_request(action: Action, command: Command) -> tuple[str, bool] | None:
    """Title, then description. Not all is known of an edit that leaves the title as it is."""
    form = form_of(command, "gh pr create|edit") or form_of(command, "glab mr create|update")
    if not form:
        return None
    title = _values(form, "t", "--title")
    body = _values(form, "b", "--body") + _values(form, "", "--description")
    text = "\n\n".join(title + body + _files(action, command, _values(form, "F", "--body-file")))
    return text, bool(title) and form[2] == "create" and _known(text)


def staged(command: Command) -> list[str]:
    """The paths that `git add` or `git commit` names."""
    form = form_of(command, "git add|stage|commit")
    return [joined(command.workdir, path) for path in _operands(form) if "$" not in path and not path.startswith(":")]


def commits(command: Command, branch: str) -> bool:
    """Whether it adds commits to the branch that it is on. To catch up with that branch's upstream adds none."""
    form = form_of(command, COMMITTING)
    if not form or form[1] == "commit":
        return bool(form)
    if has_option(_LEAVES_UNCOMMITTED, form) or (form[1] != "merge" and has_option("-n", form)):
        return False
    upstream = (f"origin/{branch}", f"upstream/{branch}", "FETCH_HEAD", "@{u}", "@{upstream}")
    return form[1] != "merge" or "--continue" in form or any(name not in upstream for name in _operands(form))


def pushed(command: Command, branch: str) -> list[str]:
    """The branches that a `git push` updates."""
    form = form_of(command, "git push")
    if not form:
        return []
    if has_option("--all|--branches|--mirror", form):
        return [EVERY_BRANCH]
    targets = [spec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for spec in _operands(form)[1:]]
    return [branch if name in ("HEAD", "@") else name for name in targets] or ([] if "--tags" in form else [branch])


def branch_after(command: Command, branch: str) -> str:
    """The branch once this command has run; "" if that cannot be told."""
    if form_of(command, "gh pr checkout") or form_of(command, "git stash branch"):
        return ""
    if form := form_of(command, "git branch -m|-M"):
        names = [word for word in form[2:] if not word.startswith("-")]
        return names[-1] if names and names[:-1] in ([], [branch]) else branch
    form = form_of(command, "git checkout|switch")
    if not form or (form[1] == "checkout" and names_files(form)):
        return branch
    if created := [name for letter in "bBcC" for name in _values(form, letter, "--create")]:
        return created[0]
    names = [word for word in form[2:] if not word.startswith("-")]
    if not names or "$" in names[0] or has_option("-d|--detach", form):
        return ""
    return names[0].partition("/")[2] if has_option("-t|--track", form) else names[0]


def _known(text: str) -> bool:
    return UNKNOWN not in text and not text.startswith("$")


def _is_short(word: str, letter: str) -> bool:
    """-m, or a group that ends in it such as -am."""
    return bool(letter) and word.startswith("-") and word[1:].isalpha() and word.endswith(letter) and len(word) < 5


def _values(form: list[str], letter: str, name: str) -> list[str]:
    values, rest = [], iter(form[2:])
    for word in rest:
        if word == name or _is_short(word, letter):
            values.append(next(rest, ""))
        elif word.startswith(name + "="):
            values.append(word[len(name) + 1 :])
        elif letter and word.startswith("-" + letter) and len(word) > 2:
            values.append(word[2:])
    return values


def _files(action: Action, command: Command, paths: list[str]) -> list[str]:
    """The text of a message file is known if it is standard input, or if the same line wrote it."""
    written = {place.full: text for place, text in action.edits()}
    commands = action.commands()
    source = commands[commands.index(command) - 1]
    piped = (source.stdin or " ".join(source.words[1:])) if source.then == "|" else ""
    return [
        (command.stdin or piped if path in ("-", "/dev/stdin") else written.get(place.full)) or UNKNOWN
        for path, place in ((path, action.place(joined(command.workdir, path))) for path in paths)
    ]


def _operands(form: list[str]) -> list[str]:
    found, rest = [], iter(form[2:])
    for word in rest:
        if word in _VALUED or word == "--message" or _is_short(word, "m"):
            next(rest, "")
        elif not word.startswith("-"):
            found.append(word)
    return found
