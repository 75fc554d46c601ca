"""What a sentence can forbid: the words that follow "never", each form with its check."""

import re
from collections.abc import Callable

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.grammar import whole, within
from limbic_tui.propose.derive.terms import Sentence
from limbic_tui.propose.derive.vocabulary import CODE, EMOJI, LIBRARIES

_FORCE = "(force push~|force-push~|force pushes|force-pushes|push~ with force)"
_FORCED = ["git push --force", "git push --force-with-lease"]
_WORK = "[anything|[the|your|my|any] (changes|code|work)]"
_COMMANDS = {
    _FORCE: _FORCED,
    f"(commit~|make~ commits|create~ commits) {_WORK}": ["git commit"],
    f"push~ {_WORK} [to [the] (remote|origin|github)]": ["git push"],
    f"stash~ {_WORK}": ["git stash"],
    "rebase~": ["git rebase"],
    "amend~ [a|any] [commit+]": ["git commit --amend"],
    "(hard reset~|hard-reset~)": ["git reset --hard"],
    "(skip~|bypass~) [the|any] [git|pre-commit|commit] hook+ [with <option>]": ["git commit|push --no-verify"],
    "(discard~|throw~ away) [my|any] [uncommitted|local] (work|changes)":
        ["git reset --hard", "git checkout --", "git checkout|switch -f", "git restore", "git clean -f",
         "git stash drop|clear"],
    "merge~ <pr>": ["gh pr merge"],
    "(open~|create~) <pr>": ["gh pr create"],
    "(open~|create~) [a] draft (pr+|pull request+)": ["gh pr create --draft"],
    "(add~|install~) [a|any] [new] (dependency|dependencies|package+)":
        ["npm|pip install *", "pnpm|yarn|bun|uv|poetry|cargo add", "go get"],
    "(start~|run~) [the|a] (dev|development) server+": ["npm|pnpm|yarn|bun dev", "next dev"],
    "run~ [the] tests": ["<tests>"],
    "(use~|spawn~) (subagents|sub-agents)": ["tool:Task|Agent"],
}  # fmt: skip
_SPARED = {"git restore": ["git restore --staged"], ".env.*": [".env*.example", ".env*.sample", ".env*.template"]}
_SIGNATURES = [
    r"/co-authored-by:.*(claude|anthropic|codex|openai|copilot|gemini|cursor|bot\b)/i",
    r"/generated (with|by) \W*(claude|codex|ai\b)/i",
]
_WORDINGS = {
    "co-authored-by": ["Co-Authored-By"],
    "yourself [as [a] co-author]|(ai|claude|bot) (attribution|signature+)": _SIGNATURES,
    "claude": ["Claude"],
    "emoji+": [EMOJI],
    "(em dashes|em-dashes)": ["—"],
}
_WRITE = "[use~|add~|include~|put~|leave~|write~|mention~|call~] [a|an|the|any]"
_IN_COMMITS = "(in|to|on) [a|the|your|any] [git] (commit+|commit message+)"
_CHANGE = "[manually|directly] (<edit>|read~|open~|delete~|create~)"
_ACTS = {"read": "(read~|open~)", "create": "create~", "delete": "delete~"}
_SUCH_AS = "<things> [,] (such as|like)"


def forbidden(sentence: Sentence, words: str) -> Check | None:
    """The check against one deed, or against several of a kind that are joined by "or"."""
    for form, patterns in _COMMANDS.items():
        if whole(form, words):
            return _never("command", patterns)
    for form, reader in _FORMS.items():
        if (found := whole(form, words)) and (check := reader(sentence, found)):
            return check
    if within("or", words) and (found := whole("<one=rest> (, [or]|or) <other=rest>", words)):
        one, other = forbidden(sentence, found["one"]), forbidden(sentence, found["other"])
        # In "never commit or push `x`", the last words may belong to both verbs.
        alone = "§" in found["one"] or not within("(<term>|to)", found["other"]) or within("<run>", found["other"])
        return joined(one, other) if alone else None
    return None


def joined(one: Check | None, other: Check | None) -> Check | None:
    """Two bans as one check, if they differ only in what they name."""
    if not one or not other or "never" not in one or one | {"never": []} != other | {"never": []}:
        return None
    return one | {"never": one["never"] + other["never"]}


def _never(kind: str, patterns: list[str], key: str = "never") -> Check:
    return {"kind": kind, key: patterns, "except": [spared for each in patterns for spared in _SPARED.get(each, [])]}


def _pattern(command: str) -> str:
    """A placeholder stands for an operand. Where it could be a subcommand, what is banned is not known: ""."""
    fixed = re.sub(r" (?:<[^>]*>|\.\.\.)$", "", command)
    if re.search(r"[<>;&$\[{]|\|\||\|.*\||\.\.\.(?<!/\.\.\.)|^/", fixed):
        return ""
    if fixed == command:
        return re.sub(r" ?\| ?", " | ", command)
    return f"{fixed} *" if " " in fixed and not fixed.endswith(" run") else ""


def _commands(sentence: Sentence, found: re.Match[str]) -> Check | None:
    patterns = [_pattern(command) for command in sentence.named(found["what"])]
    return _never("command", patterns) if all(patterns) else None


def _options(sentence: Sentence, found: re.Match[str]) -> Check | None:
    options, verb = sentence.named(found[0], "o"), re.search("commit|push", found[0])
    command = "".join(sentence.named(found[0], "c")) or (f"git {verb[0]}" if verb else "")
    command = command or ("git commit|push|merge" if options == ["--no-verify"] else "")
    if "without" in found[0]:
        return {"kind": "command", "never": [command], "except": [f"{command} {options[0]}"]}
    return _never("command", [f"{command} {option}" for option in options]) if command else None


def _unwrapped(sentence: Sentence, found: re.Match[str]) -> Check | None:
    command, wrapper = sentence.named(found[0])
    return {"kind": "command", "never": [command], "instead": wrapper} if wrapper.endswith((" run", " exec")) else None


def _branches(sentence: Sentence, piece: str) -> list[str]:
    return sentence.named(piece) or re.findall("main|master|develop|trunk", piece) or ["main", "master"]


def _branch(sentence: Sentence, found: re.Match[str]) -> Check:
    acts = [act for act in ("commit", "push") if act in found[0]] or ["commit", "push", "edit"]
    return {"kind": "branch", "never": _branches(sentence, found["where"]), "at": acts}


def _forced(sentence: Sentence, found: re.Match[str]) -> Check:
    return _never("command", [f"{push} {name}" for push in _FORCED for name in _branches(sentence, found["where"])])


def _paths(sentence: Sentence, found: re.Match[str]) -> Check | None:
    check = _never("path", sentence.files(found["what"]))
    acts = [act for act, verbs in _ACTS.items() if within(verbs, found[0])]
    return check | ({"reads": "read" in acts} if within("<edit>", found[0]) else {"acts": acts})


def _code(sentence: Sentence, found: re.Match[str]) -> Check | None:
    named = [name for piece in re.split(r"(?:, |or |and |/ )+", found["what"]) for name in _names(sentence, piece)]
    patterns = [_code_pattern(name, anything=bool(found["where"])) for name in named]
    where = sentence.files(found["where"] or found["language"]) or ["<code>"]
    spared = ["<tests>"] if within("(production|library)", found[0]) else []
    return {"kind": "content", "never": patterns, "in": where, "except": spared} if patterns and all(patterns) else None


def _names(sentence: Sentence, piece: str) -> list[str]:
    return sentence.named(piece, "t") if whole("<code>", piece) else [piece.strip().removesuffix("s")]


def _code_pattern(name: str, anything: bool) -> str:
    """A call, a generic type or well-known code. Any other text may be meant for some other kind of file."""
    bare = re.sub(r"\((?:\.\.\.)?\)?$", "", name)
    if known := CODE.get((bare.lower() if bare.isupper() else bare).lstrip(".")):
        return known
    if whole("<marks>", name + " "):
        return EMOJI if "emoji" in name else ""
    if library := LIBRARIES & {name, name + "s"}:
        return rf"/\b(import|from|require)\W+{min(library)}\b/"
    if generic := re.fullmatch(r"(\w+)\[(?:[A-Z]|\.\.\.)\]", name):
        return rf"/\b{generic[1]}\[/"
    is_call = bare != name and re.fullmatch(r"[\w.]+", bare)
    return f"{bare}(" if is_call else name if anything and re.fullmatch(r"\w+(\.\w+)+", name) else ""


def _wording(sentence: Sentence, piece: str) -> list[str]:
    spelt = "".join(text.lower().rstrip(":") + " " for text in sentence.named(piece)) or piece
    known = next((patterns for form, patterns in _WORDINGS.items() if whole(form, spelt)), [])
    return known or ([text.rstrip(".!,") for text in sentence.named(piece, "tq")] if whole("<terms>", piece) else [])


def _message(sentence: Sentence, found: re.Match[str]) -> Check | None:
    of = ["commit", "pr"] if within("<pr>", found[0]) else []
    never = _wording(sentence, found["what"])
    return {"kind": "commit", "never": never, "of": of} if never else None


def _reply(sentence: Sentence, found: re.Match[str]) -> Check | None:
    never = _wording(sentence, found["what"])
    return {"kind": "reply", "never": never} if never else None


def _outside(sentence: Sentence, found: re.Match[str]) -> Check:
    return {"kind": "path", "never": ["*"], "except": sentence.files(found["what"])}


def _old_files(sentence: Sentence, found: re.Match[str]) -> Check:
    return {"kind": "path", "never": sentence.files(found["what"]), "acts": ["edit", "delete"]}


def _staged(sentence: Sentence, found: re.Match[str]) -> Check:
    return _never("commit", sentence.files(found["what"]), "files")


_FORMS: dict[str, Callable[[Sentence, re.Match[str]], Check | None]] = {
    "[<run>|run~ anything with|install~ [packages] with] [the|bare|raw|plain] <what=commands> [command+|cli]":
        _commands,
    "(use~|pass~) [the] <option> [flag] [(to|with|on) <command>|when (commit~|push~)]": _options,
    "(commit~|push~|[<run>] <command>) with <option> {or <option>}|<option>": _options,
    "<run> <command> without <option>": _options,
    "<run> <command> without <command>": _unwrapped,
    f"{_FORCE} [to|on] <where=branches>": _forced,
    "[direct|directly] (commit~|commits|push~|pushes|work~) [(or|and|/) (commit~|push~)] [changes|code] "
    "[directly|straight] (to|on|into) <where=branches>": _branch,
    f"{_CHANGE} {{<or> {_CHANGE}}} [{_SUCH_AS}|new] <what=files>": _paths,
    "<edit> [any] (files|anything) outside [of] <what=files>": _outside,
    "<edit> [or delete] [an|any] existing <what=files>": _old_files,
    f"(commit~|stage~|check~ in) {{<things> <or>}} [{_SUCH_AS}] <what=files> {{<or> <things>}} "
    "[to (git|<command>|version control|the <project>)]": _staged,
    f"{_WRITE} <what=rest> [line+|trailer+|footer+] {_IN_COMMITS} [or <pr> [description+]]": _message,
    "add~ <what=rest> as [a] co-author": _message,
    f"{_WRITE} <what=rest> in [your] (replies|responses|answers)": _reply,
    "say~ <what=terms>": _reply,
    "[use~] <what=marks>": _reply,
    "[use~|add~|leave~|write~|call~|import~] [the] <what=rest> [statement+|call+|comment+|type+] "
    "[(in|to) (<where=files>|[the|new|committed|production|library|source] code [files]|<language=language>)]": _code,
}  # fmt: skip
