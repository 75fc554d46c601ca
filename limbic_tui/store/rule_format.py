"""A rule as Markdown with a YAML header, and back. A file that cannot be read raises ValueError with the cause."""

import re
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from limbic_tui.model.rule import GLOBAL, KINDS, LEVELS, STATUSES, Quote, Rule, parse_share, sentence_of
from limbic_tui.model.rule_state import STATE_FIELDS, state_fields, state_keys
from limbic_tui.model.spelling import MISSPELT, closest
from limbic_tui.model.text import one_line, printable
from limbic_tui.store.documents import FORMAT

SHARED_FORMAT = 1  # of a rule in a repository, which teammates may read with an earlier release
MAX_DEPTH = 20  # the deepest check has 4 levels
_PARTS = re.compile(r"\A\s*---+[ \t]*\n(.*?)^[ \t]*---+[ \t]*$\n?(.*)\Z", re.S | re.M)
_OPPOSED = "Opposite quotes"
_TITLES = f"evidence|{_OPPOSED}|notes"
_SECTION = re.compile(rf"^[ \t]*##[ \t]+({_TITLES})[ \t]*$", re.I | re.M)
_QUOTE = re.compile(r"\s*[-*+]\s+(?:(\d{4}-\d\d-\d\d)\s+)?`([^`]+)`\s*(.*?)\s*")
_CHOICES = {"status": STATUSES, "kind": KINDS, "level": LEVELS}
_ALWAYS = ("status", "kind", "scope", "level")
_ELSEWHERE = {"id", "text", "evidence", "opposed", "notes", "extra", *STATE_FIELDS}  # not under their own header key
_WHEN_SET = tuple(name for name in Rule.__struct_fields__ if name not in {*_ALWAYS, *_ELSEWHERE})
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_LOADER):  # type: ignore[misc,valid-type]
    """Leaves dates, and words such as `on` and `no`, as the text that they are."""


_Loader.yaml_implicit_resolvers = {
    first: [(tag, form) for tag, form in forms if tag.endswith(("null", "int", "float"))]
    for first, forms in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
_Loader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile(r"(?:true|false|True|False|TRUE|FALSE)$"), "tfTF")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def words_on_one_line(self, items: list[Any]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, all(isinstance(item, str) for item in items))


_Dumper.add_representer(list, _Dumper.words_on_one_line)


def dump_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def load_yaml(text: str, first_line: int = 1) -> Any:
    """Plain data only. Aliases and deep nesting are refused, since a few lines of either can exhaust memory."""
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda indent: indent[0].replace("\xa0", " ").expandtabs(4), text)
    try:
        depth = 0
        for event in yaml.parse(text, Loader=_Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise ValueError(f"*{event.anchor} is a YAML alias; put a value that starts with * in quotes")
            if getattr(event, "tag", None):
                raise ValueError("YAML tags are not read; put a value that starts with ! in quotes")
            if depth > MAX_DEPTH:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
        return yaml.load(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise ValueError(f"line {line}: {error.problem}; a value with : # * or [ in it needs quotes") from error
    except yaml.YAMLError as error:
        raise ValueError(one_line(str(error))) from error


def render(rule: Rule, shared: bool = False) -> str:
    """A rule that is `shared` in a repository has no status and no scope."""
    header: dict[str, Any] = {"version": SHARED_FORMAT if shared else FORMAT}
    header |= {key: getattr(rule, key) for key in (("kind", "level") if shared else _ALWAYS)}
    header |= {key: getattr(rule, key) for key in _WHEN_SET if getattr(rule, key)}
    if rule.holdout == 0:
        header["holdout"] = "never"
    # A backslash keeps a line of the sentence from being read back as one of this file's own headings.
    text = re.sub(rf"(?im)^(?=\\*[ \t]*##[ \t]+(?:{_TITLES})[ \t]*$)", r"\\", rule.text)
    parts = [f"---\n{dump_yaml(msgspec.to_builtins(header | state_keys(rule)))}---", text]
    for title, quotes in (("Evidence", rule.evidence), (_OPPOSED, rule.opposed)):
        if quotes:
            lines = (" ".join(filter(None, ("-", q.day, f"`{q.event}`", one_line(q.text)))) for q in quotes)
            parts += [f"## {title}", "\n".join(lines)]
    if rule.notes:
        parts += ["## Notes", rule.notes]
    return "\n\n".join(parts) + "\n"


def parse(id: str, source: str, shared: bool = False) -> Rule:
    parts = _PARTS.match(printable(source))
    if not parts:
        raise ValueError("it needs a header between two lines of ---, then the sentence")
    header = _header(parts[1]) | ({"status": "proposed"} if shared else {})
    text, quotes, notes = _body(parts[2])
    known = {key: header.pop(key) for key in (*_ALWAYS, *_WHEN_SET) if key in header}
    for key in header:
        if near := closest(key, [k for k in (*_ALWAYS, "holdout", "check") if k not in known], alike=MISSPELT):
            raise ValueError(f"the header has {key!r}; did you mean {near[0]}?")
    fields = {"id": id, "text": sentence_of(text), "notes": notes} | _values(known)
    try:
        return replace(msgspec.convert(fields, Rule, strict=False), **quotes, **state_fields(header))
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`", "").replace("$.", "")) from error


def _header(source: str) -> dict[str, Any]:
    loaded = load_yaml(source, first_line=2)
    if not isinstance(loaded, dict):
        raise ValueError("the header must be lines of `key: value`")
    keys = [key.lower() for key in re.findall(r"(?m)^([\w-]+)[ \t]*:", source)]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise ValueError(f"the header has {twice!r} twice")
    header = {str(key).strip().lower(): value for key, value in loaded.items()}
    version = header.pop("version", FORMAT)
    if str(version) not in map(str, range(1, FORMAT + 1)):
        raise ValueError(f"its version is {version!r}, and this limbic reads up to {FORMAT}; upgrade limbic")
    return header


def _values(known: dict[str, Any]) -> dict[str, Any]:
    values = {key: value for key, value in known.items() if value is not None}
    if "status" not in values:
        raise ValueError(f"the header needs a status: {', '.join(STATUSES)}")
    for key, choices in _CHOICES.items():
        if key in values:
            values[key] = str(values[key]).strip().lower()
            if values[key] not in choices:
                raise ValueError(f"{key} is {known[key]!r}, and must be one of {', '.join(choices)}")
    if "scope" in values:
        scope = str(values["scope"]).strip()
        values["scope"] = GLOBAL if scope.lower() == GLOBAL else scope
    if "holdout" in values:
        values["holdout"] = parse_share(str(values["holdout"]))
    for key in ("conflicts", "must_fire", "must_pass"):
        if isinstance(values.get(key), str):
            values[key] = [values[key]]
    return values


def _body(source: str) -> tuple[str, dict[str, tuple[Quote, ...]], str]:
    """The sentence, the quotes by their field, and the notes."""
    text, *sections = _SECTION.split(source)
    quotes: dict[str, list[Quote]] = {"evidence": [], "opposed": []}
    notes: list[str] = []
    for title, content in zip(sections[::2], sections[1::2], strict=True):
        for line in content.split("\n"):
            if title.lower() != "notes" and (quote := _QUOTE.fullmatch(line)):
                field = "evidence" if title.lower() == "evidence" else "opposed"
                quotes[field].append(Quote(quote[2], quote[1] or "", quote[3]))
            else:
                notes.append(line.rstrip())
    text = re.sub(rf"(?im)^\\(?=\\*[ \t]*##[ \t]+(?:{_TITLES})[ \t]*$)", "", text)
    return text, {field: tuple(own) for field, own in quotes.items()}, "\n".join(notes).strip()
