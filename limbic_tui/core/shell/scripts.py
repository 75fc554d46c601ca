"""The files that a script in the line itself opens by a plain name, as in `python -c` and `node -e`."""

from __future__ import annotations

from limbic_tui.core.shell.line import Command

INTERPRETERS = ("python", "node", "ruby", "bun", "deno", "php", "tsx")
_MOST_ARGUMENTS = 300  # characters after a call's bracket in which its file and its mode stand
# Calls whose first argument is a file, by what they do to it.
_CALLS = {
    "write": ("writeFileSync(", "writeFile(", "appendFileSync(", "File.write(", "Bun.write(", "file_put_contents("),
    "read": ("readFileSync(", "readFile(", "File.read(", "dotenv_values(", "file_get_contents("),
    "remove": ("os.remove(", "os.unlink(", "rmtree(", "unlinkSync(", "rmSync(", "File.delete("),
}
_METHODS = {
    "write": (".write_text(", ".write_bytes("),
    "read": (".read_text(", ".read_bytes("),
    "remove": (".unlink(",),
}


def opened(command: Command, act: str) -> list[str]:
    """`act` is write, read or remove."""
    words = command.innermost()
    if not words[0].startswith(INTERPRETERS):
        return []
    source = "\n".join([command.stdin, *words[1:]])
    if "(" not in source:
        return []
    names: dict[str, str] = {}
    found = []
    for statement in _statements(source):
        name, equals, value = statement.partition("=")
        if equals and (name := name.strip().rpartition(" ")[2]).isidentifier():
            names[name] = _file(value.strip().removeprefix("pathlib.").removeprefix("Path(").removesuffix(")"), names)
        found += [_file(argument, names) for argument in _arguments(statement, act)]
    return [path for path in found if path]


def _statements(source: str) -> list[str]:
    """A text in triple quotes is what the script writes, not what it does."""
    for quotes in ('"""', "'''"):
        source = "TEXT".join(source.split(quotes)[::2])
    return source.replace('"', "'").replace(";", "\n").split("\n")


def _arguments(statement: str, act: str) -> list[str]:
    found = []
    for call in (*_CALLS[act], "open("):
        for rest in statement.split(call)[1:]:
            file, _, mode = rest[:_MOST_ARGUMENTS].partition(")")[0].partition(",")
            writes = mode.strip().removeprefix("mode=").startswith(("'w", "'a", "'x", "'r+"))
            if call != "open(" or act == ("write" if writes else "read"):
                found.append(file)
    for method in _METHODS[act]:
        for before in statement.split(method)[:-1]:
            found.append(before.removesuffix(")").replace("=", "(").replace(" ", "(").rpartition("(")[2])
    return found


def _file(argument: str, names: dict[str, str]) -> str:
    """A quoted name, or a variable that was given one."""
    argument = argument.strip()
    is_quoted = argument.count("'") == 2 and argument.startswith("'") and argument.endswith("'")
    return argument[1:-1] if is_quoted else names.get(argument, "")
