"""The hook's first question, answered with no parsing: could this step matter to this check?

`cues.cues` makes the lists. A check that does not wake gives no finding but "applies", and leaves no mark.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.step import Step

_DISCARDS = ("2>&1", ">&2", ">/dev/null", "> /dev/null", "->", "=>")
# Pieces of the names of all that `core.shell.writes` takes for writing or removing, PowerShell's included.
_WRITERS = (
    ">", "tee", "sed ", "perl ", "cp ", "mv ", "touch ", "open(", "write", "sponge", "truncate", "install ", "ln ",
    "rsync", "inplace", "yq ", "patch", "apply", "curl", "wget", "sort ", "of=", "-content", "-item", "out-file",
    "outfile", "export-csv", "copy ", "move ", "cpi ", "mi ", "ren ", "ni ", "ac ", "--fix", "fmt", "format", "black",
    "isort", "prettier", "append", "put_contents", "tar ", "unzip",
)  # fmt: skip
_REMOVERS = (
    "rm ",
    "unlink",
    "shred",
    "trash",
    "rimraf",
    "delete",
    "remove",
    "rmtree",
    "rmsync",
    "rmdir",
    "del ",
    "erase ",
    "rd ",
    "ri ",
)
_last: tuple[str, str, tuple[str, ...]] = ("", "", ())


def wakes(cues: dict[str, list[str]], step: Step) -> bool:
    """`cues` has, for a kind of step, texts of which the step must hold one.

    "write" is for a shell line that writes a file, "remove" for one that deletes one, and "text" for what an edit adds.
    """
    if step.kind == "command":
        _, line, acts = _plain(step.command)
        for cue in cues.get("command", ()):
            if cue in line:
                return True
        # The folder may be the part of the path that a check names.
        for act in acts:
            for cue in cues.get(act, ()):
                if cue in line or cue in step.cwd.lower():
                    return True
    elif step.kind in cues:
        text = f"{step.cwd}/{step.path}".lower()
        for cue in cues[step.kind]:
            if cue in text:
                return True
    if "text" in cues and step.kind == "edit":
        text = step.text.lower()
        return any(cue in text for cue in cues["text"])
    return "tool" in cues and any(cue in step.tool.lower() for cue in cues["tool"])


def wakes_on_prompt(cues: dict[str, list[str]], text: str) -> bool:
    lower = text.lower()
    return any(cue in lower for cue in cues.get("prompt", ()))


def _plain(command: str) -> tuple[str, str, tuple[str, ...]]:
    """A command, its line without quotes, and whether it writes or removes. The last answer is kept."""
    global _last
    known = _last
    if known[0] is not command:
        line = command.replace("\\\n", "").replace("\\", "").replace("'", "").replace('"', "")
        line = rest = line.replace("`", "").lower()
        for discard in _DISCARDS if ">" in line else ():
            rest = rest.replace(discard, "")
        acts: tuple[str, ...] = ("write",) if any(map(rest.__contains__, _WRITERS)) else ()
        if any(map(line.__contains__, _REMOVERS)):
            acts += ("remove",)
        known = _last = (command, line, acts)
    return known
