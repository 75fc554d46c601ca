"""The hook's first question, answered with no parsing: could this step matter to this check?

`cues.cues` makes the lists. A check that does not wake gives no finding but "applies", and leaves no mark.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.step import Step

_DISCARDS = ("2>&1", ">&2", ">/dev/null", "> /dev/null", "->", "=>")
_BETWEEN_WORDS = str.maketrans(";|&(){}/", "        ")
# All that `core.shell` takes for writing, PowerShell's names included. This module may not import its tables.
_WRITERS = (
    "tee sponge touch truncate cp mv ln rsync dd unzip patch apply apply_patch set-content add-content ac out-file "
    "tee-object clear-content export-csv new-item ni copy-item cpi copy move-item mi move rename-item ren rni"
)
_WRITES_WITH = {
    "sed": "-", "gsed": "-", "perl": "-", "awk": "inplace", "gawk": "inplace", "yq": "-i", "curl": "-", "wget": "-o",
    "sort": "-o", "tar": "x", "install": "install -m",
}  # fmt: skip
_WRITING_TEXTS = (">", "open(", "write", "-outfile")
# What only a path check looks at: a removal, a formatter, a script.
_REMOVERS = (
    "rm unlink shred trash rimraf -delete remove-item ri del erase rd rmdir "
    "prettier eslint biome gofmt black ruff rustfmt isort clang-format"
)
_REMOVING_TEXTS = (".remove(", "unlink", "rmtree", "rmsync", ".delete(", "appendfile", "put_contents")
_last: tuple[str, str, tuple[str, ...] | None] = ("", "", ())


def wakes(cues: dict[str, list[str]], step: Step) -> bool:
    """`cues` has, for a kind of step, texts of which the step must hold one.

    "write" is for a shell line that writes a file, "remove" for one that deletes or reformats one, and "text" for what
    an edit adds.
    """
    if step.kind == "command":
        line = _plain(step.command)
        for cue in cues.get("command", ()):
            if cue in line:
                return True
        # The folder may be the part of the path that a check names.
        for act in _acts(step.command) if "write" in cues else ():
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


def _plain(command: str) -> str:
    """A command's line in lower case and without quotes. The last answer is kept."""
    global _last
    known = _last
    if known[0] is not command:
        line = command.replace("\\\n", "").replace("\\", "").replace("`", "").replace("'", "").replace('"', "").lower()
        known = _last = (command, line, None)
    return known[1]


def _acts(command: str) -> tuple[str, ...]:
    """Whether a command may write or remove a file. The last answer is kept."""
    global _last
    line, acts = _plain(command), _last[2]
    if acts is None:
        rest = line
        for discard in _DISCARDS if ">" in line else ():
            rest = rest.replace(discard, "")
        words = set(line.translate(_BETWEEN_WORDS).split())
        writes = any(map(rest.__contains__, _WRITING_TEXTS)) or not words.isdisjoint(_WRITERS.split())
        writes = writes or any(_WRITES_WITH[name] in line for name in words.intersection(_WRITES_WITH))
        removes = any(map(line.__contains__, _REMOVING_TEXTS)) or not words.isdisjoint(_REMOVERS.split())
        acts = tuple([act for act, does in (("write", writes), ("remove", removes)) if does])
        _last = (command, line, acts)
    return acts
