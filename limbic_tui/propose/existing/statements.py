"""Finds the sentences of a Markdown file, each with its line and the headings and leads that it stands under."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from limbic_tui.model.text import ending, excerpt
from limbic_tui.propose.derive.frames import frame_of

FEWEST_WORDS = 2
MOST_COMMANDS = 4  # in a block of code that is owed as a whole; a longer one is a reference
NEAR = 350  # characters on each side of a sentence
_HEADING = re.compile(r"#{1,6} ")
_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---\r?\n", re.S)
_DECORATION = re.compile(r"^\[[ xX]\] |(?<![/*])\*\*(?![/*])|^@\S+$")
_LABEL = re.compile(r"^(?:important|note|critical|warning|rule|remember)[:!]\s*", re.I)
_SENTENCE = re.compile(r"(?:`[^`]*`|[^`]|`)+?(?:(?<!e\.g)(?<!i\.e)[.!。](?=\s+[A-Z`*]|\s*$)|$)")
# A sentence that goes on from the one before it, as in "Never run npm. Use pnpm instead."
_GOES_ON = re.compile(
    r"(?:use|run|edit|regenerate)\b.*\binstead\b|(?:instead|it|they|this|but|however|unless|except\w*|otherwise)\b"
    r"|(?:the )?(?:only|one|sole) exception"
    r"|(?:do not|don't|never) (?:commit (?:it|them)|(?:hand-)?edit(?: it| them| by hand| directly| manually| ?[.—]))",
    re.I,
)
_A_CHOICE = re.compile(r"(?i)\b(?:or|if|when|only|for|optional\w*)\b")
_SETS_A_CONDITION = re.compile(r"(?:when|if|for|while|during|on|in)\b", re.I)


class Statement(NamedTuple):
    line: int
    text: str
    under: tuple[str, ...] = ()  # its headings, list leads and table column, the nearest last


def statements(markdown: str) -> list[Statement]:
    """Sentences of paragraphs and list items, and the cells of a table's "Don't" column."""
    body = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), markdown)
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").disable("inline").parse(body))
    return list(_blocks(tree.children, ()))


def around(lines: Sequence[str], said: Statement) -> str:
    """The opening of the sentence's section and the text on each side of it, either of which may limit it."""
    at = said.line - 1
    start = next((number + 1 for number in range(at, -1, -1) if _HEADING.match(lines[number])), 0)
    column = max(lines[at].find(said.text[:20]), 0)
    before = "\n".join([*lines[start:at], lines[at][:column]]).strip()
    after = "\n".join([lines[at][column:], *lines[at + 1 : at + 20]]).partition("\n## ")[0]
    opening = excerpt(before, 2 * NEAR) if len(before) <= 2 * NEAR else excerpt(before, NEAR) + ending(before, NEAR)
    return f"{opening} {excerpt(after, len(said.text) + NEAR)}".strip()


def _blocks(nodes: Sequence[SyntaxTreeNode], outer: tuple[str, ...]) -> Iterator[Statement]:
    headings: dict[str, str] = {}
    for before, node in zip([None, *nodes], nodes, strict=False):
        if node.type == "heading":
            headings = {tag: text for tag, text in headings.items() if tag < node.tag} | {node.tag: _text(node)}
        under = (*outer, *headings.values())
        if node.type == "paragraph":
            yield from _sentences(node, under)
        elif node.type == "fence" and before and (_lead(before, node) or before.type == "heading"):
            yield from _commands(node, (*under, *_lead(before, node)))
        elif node.type == "table":
            yield from _cells(node, under)
        elif node.type in ("bullet_list", "ordered_list"):
            lead = _lead(before, node)
            for item in node.children:
                yield from _blocks(item.children, (*under, *lead))
        elif node.type == "blockquote":
            yield from _blocks(node.children, under)


def _text(node: SyntaxTreeNode) -> str:
    return _DECORATION.sub("", node.children[0].content)


def _lead(before: SyntaxTreeNode | None, block: SyntaxTreeNode) -> list[str]:
    """The words that bring in a block: a sentence with a colon, a line in bold, or the item that holds it."""
    if before is None or before.type != "paragraph":
        return []
    last = " ".join("".join(_SENTENCE.findall(_text(before))[-1:]).split())
    in_bold = re.fullmatch(r"\*\*[^*]+\*\*", before.children[0].content)
    nested = block.parent is not None and block.parent.type == "list_item"
    is_time = block.type == "fence" and frame_of(last) == "time"  # "Run before every commit."
    return [last.rstrip(":.") + ":"] if last.endswith(":") or in_bold or nested or is_time else []


def _sentences(paragraph: SyntaxTreeNode, under: tuple[str, ...]) -> list[Statement]:
    text, first = _text(paragraph), (paragraph.map or (0, 0))[0] + 1
    # Under "Never", only an item's first sentence is what is forbidden. The others are remarks on it.
    one_item = bool(under) and frame_of(under[-1]) == "ban"
    found: list[Statement] = []
    for sentence in _SENTENCE.finditer(text):
        words = _LABEL.sub("", " ".join(sentence[0].split()))
        line = first + text.count("\n", 0, sentence.end() - len(sentence[0].lstrip()))
        if found and (one_item or _GOES_ON.match(words)):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {words}")
        elif len(words.split()) >= FEWEST_WORDS or not words.isascii() or (under and words.startswith("`")):
            found.append(Statement(line, words, under))
            if _SETS_A_CONDITION.match(words) and len(found) == 1:
                under = (*under, words)
    return found


def _commands(block: SyntaxTreeNode, under: tuple[str, ...]) -> Iterator[Statement]:
    """A block of commands under "Before committing:" is the rest of that sentence. Any other instructs nobody."""
    lines = [line.partition("#") for line in block.content.splitlines()]
    commands = [f"`{command.strip()}`" for command, _, _ in lines if command.strip()]
    has_choice = any(_A_CHOICE.search(comment) for _, _, comment in lines)
    if under and frame_of(under[-1]) == "time" and 0 < len(commands) <= MOST_COMMANDS and not has_choice:
        yield Statement((block.map or (0, 0))[0] + 2, " and ".join(commands), under)


def _cells(table: SyntaxTreeNode, under: tuple[str, ...]) -> Iterator[Statement]:
    """Only a table of two columns, since a third may say when a row applies."""
    head, *rows = [row for part in table.children for row in part.children]
    columns = [_text(cell) for cell in head.children]
    for row in rows if len(columns) <= 2 else ():
        for column, cell in zip(columns, row.children, strict=False):
            if frame_of(column) == "ban" and _text(cell):
                yield Statement((row.map or (0, 0))[0] + 1, _text(cell), (*under, column))
