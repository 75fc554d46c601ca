"""Sees through programs that only start another: sudo, env, xargs, uv run, python -m, bash -c."""

from __future__ import annotations

from limbic_tui.core.shell.line import is_assignment
from limbic_tui.core.shell.operands import values

MAX_WRAPPERS = 12  # real lines have three at most
TOO_WRAPPED = f"{MAX_WRAPPERS} wrappers around a command"
WINDOWS_SHELLS = frozenset(("pwsh", "powershell", "cmd"))
SHELLS = frozenset(("bash", "sh", "zsh", "dash", "ksh", "fish")) | WINDOWS_SHELLS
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
    "dotenvx run": "-f", "infisical run": "--env", "asdf exec": "", "rbenv exec": "", "pyenv exec": "", "xcrun": "",
    "composer exec": "", "winpty": "", "chronic": "", "nix develop": "",
}  # fmt: skip
_TAKES_ONE_WORD = frozenset(("timeout", "gtimeout", "flock", "direnv exec"))
# Options that take a value and may stand before a subcommand.
GLOBAL_OPTIONS = {
    "git": "-C -c --git-dir --work-tree --namespace", "gh": "-R --repo", "make": "-C -f --directory --file",
    "npm": "-w --workspace --prefix -C", "pnpm": "--filter -F -C --dir", "yarn": "--cwd", "bun": "--cwd --filter -F",
    "uv": "--project --directory", "go": "-C", "just": "-f -d --justfile", "poetry": "-C", "mise": "-C -E",
}  # fmt: skip
# Those of them, and of the wrappers' options, that name the folder to work in.
_FOLDER_OPTIONS = {
    "git": "-C --work-tree --git-dir", "make": "-C --directory", "npm": "--prefix -C", "pnpm": "-C --dir",
    "yarn": "--cwd", "bun": "--cwd", "uv": "--directory", "go": "-C", "poetry": "-C", "env": "-C --chdir",
}  # fmt: skip
_ANY_FOLDER_OPTION = frozenset(" ".join(_FOLDER_OPTIONS.values()).split())
# pnpm, yarn and bun run a project's tools by name, with no `exec` between.
_TOOLS = frozenset(("turbo", "nx", "lerna", "prisma", "drizzle-kit", "playwright", "cypress", "wrangler", "vercel"))
_CONTAINER = (
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --entrypoint --platform "
    "--mount -f --file --profile --project-name --project-directory --index --workspace-folder"
)
# The programs that run a command in a container, with how many names come before the command.
_HOSTS = {"docker": 1, "podman": 1, "podman-compose": 1, "devcontainer": 0, "ddev": 0}
# Any other program with a plain name runs as it is written.
_MAY_WRAP = (
    {name.partition(" ")[0] for name in _WRAPPERS} | SHELLS | {"find", "eval", "php", "kubectl", "sail", *_HOSTS}
)


def is_bare(words: list[str]) -> bool:
    """Whether it can be told at a glance that the words are their only form, and run no script."""
    name = words[0]
    if name in _MAY_WRAP or not name.isalnum() or name.startswith("py"):
        return False
    if name not in GLOBAL_OPTIONS or len(words) < 2:
        return True
    return name in ("git", "gh") and not words[1].startswith("-")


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


def folders(words: list[str]) -> list[str]:
    """The folders that options send a command to, each from the one before. git's stand before its subcommand."""
    found: list[str] = []
    if _ANY_FOLDER_OPTION.isdisjoint([word.partition("=")[0] for word in words]):
        return found
    for _ in range(MAX_WRAPPERS):
        if not words:
            break
        name = program(words[0])
        own = words[: _after_options(words, 1, GLOBAL_OPTIONS.get(name) or _WRAPPERS.get(name, ""))]
        named = values(own if name in ("git", "env") else words, *_FOLDER_OPTIONS.get(name, "").split())
        found += [folder.removesuffix(".git") or "." for folder in named[:1]] if "-C" not in own else named
        words = _wrapped(subcommand_first([name, *words[1:]]))
    return found


def hosted(words: list[str]) -> list[str]:
    """The command that `docker compose exec web …` and its like run in a container."""
    if words[0] == "kubectl":
        return words[words.index("--") + 1 :] if "exec" in words and "--" in words else []
    if words[0] == "sail":
        return words[1:] if words[1:2] == ["artisan"] else ["artisan", *words[1:]]
    if words[0] not in _HOSTS:
        return []
    at = _after_options(words, 1, _CONTAINER)
    if words[at : at + 1] == ["compose"]:
        at = _after_options(words, at + 1, _CONTAINER)
    if words[at : at + 1] not in (["exec"], ["run"]):
        return []
    inner = words[_after_options(words, at + 1, _CONTAINER) + _HOSTS[words[0]] :]
    return inner[1:] if inner[:1] == ["--"] else inner


def runs_tool(words: list[str]) -> bool:
    return len(words) > 1 and words[0] != "npm" and words[1] in _TOOLS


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
    if name in PACKAGE_RUNNERS and runs_tool(words):
        return words[1:]
    if pair == "yarn workspace":
        return [name, *words[3:]]
    if name == "docker-compose":
        return ["docker", "compose", *words[1:]]
    if name == "php" and words[1].endswith(("artisan", "phpunit", "pest", "phpstan")):
        return words[1:]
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
