"""Sees through programs that only start another: sudo, env, xargs, uv run, python -m, bash -c."""

from __future__ import annotations

from limbic_tui.core.shell.syntax import is_assignment

MAX_WRAPPERS = 12  # real lines have three at most
SHELLS = frozenset(("bash", "sh", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"))
PACKAGE_RUNNERS = frozenset(("npm", "pnpm", "yarn", "bun"))

_UV = "--with --python -p --project --directory --extra --group --package --env-file --from --index --with-requirements"
_NPX = "-p --package -w --workspace --filter -F -C --dir"
# Each wrapper, with those of its options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group", "doas": "-u", "env": "-u -C --unset --chdir", "time": "-f -o",
    "timeout": "-s -k --signal --kill-after", "gtimeout": "-s -k", "nice": "-n --adjustment", "ionice": "-c -n",
    "xargs": "-I -n -P -L -d -E -s -a -J", "nohup": "", "setsid": "", "exec": "-a", "command": "", "builtin": "",
    "stdbuf": "-i -o -e", "watch": "-n --interval", "caffeinate": "-t -w", "flock": "-w -E", "xvfb-run": "-s -n",
    "cross-env": "", "dotenv": "-e -f -c", "noglob": "", "unbuffer": "", "rtk": "", "rtk proxy": "", "corepack": "",
    "uv run": _UV, "uvx": _UV, "pipx run": "--spec --python", "poetry run": "", "pipenv run": "", "pdm run": "",
    "hatch run": "", "rye run": "", "pixi run": "-e", "conda run": "-n -p --name", "micromamba run": "-n -p",
    "npx": _NPX, "bunx": _NPX, "pnpx": _NPX, "npm exec": _NPX, "pnpm exec": _NPX, "pnpm dlx": _NPX, "bun x": _NPX,
    "yarn exec": "", "yarn dlx": _NPX, "bundle exec": "", "mise exec": "", "mise x": "", "doppler run": "-p -c",
    "op run": "--env-file", "direnv exec": "", "devbox run": "", "coverage run": "--source --rcfile",
}  # fmt: skip
_TAKES_ONE_WORD = frozenset(("timeout", "gtimeout", "flock", "direnv exec"))
# Options that take a value and may stand before a subcommand.
GLOBAL_OPTIONS = {
    "git": "-C -c --git-dir --work-tree --namespace", "gh": "-R --repo", "make": "-C -f --directory --file",
    "npm": "-w --workspace --prefix -C", "pnpm": "--filter -F -C --dir", "yarn": "--cwd", "bun": "--cwd --filter -F",
    "uv": "--project --directory", "go": "-C", "just": "-f -d --justfile", "poetry": "-C", "mise": "-C -E",
}  # fmt: skip
# Any other program with a plain name runs as it is written.
_MAY_WRAP = {name.partition(" ")[0] for name in _WRAPPERS} | SHELLS | {"find", "eval"}


def is_bare(words: list[str]) -> bool:
    """Whether it can be told at a glance that the words are their only form, and run no script."""
    name = words[0]
    if name in _MAY_WRAP or not name.isalnum() or name.startswith("py"):
        return False
    return name not in GLOBAL_OPTIONS or len(words) < 3 or not words[1].startswith("-")


def program(word: str) -> str:
    """/usr/bin/git, git.exe and git@latest are git."""
    if word.isalnum():
        return word
    name = word.replace("\\", "/").rpartition("/")[2]
    name = name.partition("@")[0] or name
    return name[:-4].lower() if name.lower().endswith((".exe", ".cmd")) else name


def forms(words: list[str]) -> list[list[str]]:
    """The words, then the words with each wrapper taken off."""
    found: list[list[str]] = []
    while words and len(found) < MAX_WRAPPERS:
        words = subcommand_first([program(words[0]), *words[1:]])
        found.append(words)
        words = _wrapped(words)
    return found


def script(words: list[str], stdin: str) -> str:
    """The shell text that a command runs: that of `bash -c`, of `eval`, or of a here-document fed to a shell."""
    if words[0] == "eval":
        return " ".join(words[1:])
    if words[0] not in SHELLS:
        return ""
    for at, word in enumerate(words[1:-1], 1):
        if word.lower() in ("-command", "/c"):
            return " ".join(words[at + 1 :])
        if word.startswith("-") and "c" in word and word[1:].isalpha():
            return next((rest for rest in words[at + 1 :] if not rest.startswith("-")), "")
    return stdin if all(word.startswith("-") for word in words[1:]) else ""


def subcommand_first(words: list[str]) -> list[str]:
    """Options before a subcommand move to the end."""
    if words[0] not in GLOBAL_OPTIONS or len(words) < 3 or not words[1].startswith("-"):
        return words
    at = _after_options(words, 1, GLOBAL_OPTIONS[words[0]])
    if words[at : at + 1] in (["exec"], ["dlx"], ["run"]):
        return [words[0], *words[at:]]
    # git's become one word, so that `git -C x commit` is not taken for `git commit -C x`.
    return [words[0], *words[at:], *(["--" + " ".join(words[1:at])] if words[0] == "git" else words[1:at])]


def _wrapped(words: list[str]) -> list[str]:
    if len(words) < 2:
        return []
    name, pair = words[0], f"{words[0]} {words[1]}"
    if name == "py" or name.startswith(("python", "$")):  # $PYTHON -m pytest
        at = _after_options(words, 1, "-X -W")
        return words[at:] if words[at - 1] == "-m" else []
    if name == "find":
        at = next((at for at, word in enumerate(words) if word in ("-exec", "-execdir", "-ok")), len(words))
        rest = words[at + 1 :]
        return rest[: next((at for at, word in enumerate(rest) if word in (";", "+")), len(rest))]
    if name in SHELLS:
        at = _after_options(words, 1, "-o")
        return [] if script(words, "") or "-n" in words[:at] else words[at:]
    name, at = (pair, 2) if pair in _WRAPPERS else (name, 1)
    if name not in _WRAPPERS or (name == "command" and words[1] in ("-v", "-V")):
        return []
    if name.startswith("mise") and "--" in words:
        return words[words.index("--") + 1 :]
    at = _after_options(words, at, _WRAPPERS[name]) + (name in _TAKES_ONE_WORD)
    while at < len(words) and is_assignment(words[at]):
        at += 1
    return words[at:]


def _after_options(words: list[str], at: int, with_value: str) -> int:
    valued = with_value.split()
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in valued else 1
        if words[min(at, len(words)) - 1] in ("--", "-m"):
            break
    return min(at, len(words))
