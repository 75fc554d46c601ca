"""Parses the regular expressions of a check: the usual syntax, less back-references and look-around."""

from __future__ import annotations

MAX_GROUPS = 20  # nested in one another
MAX_COUNT = 1000
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
_CLASSES = "dwsDWS"
_CODE_DIGITS = {"x": 2, "u": 4, "U": 8}  # \x22 is a character by its code


def is_word(char: str) -> bool:
    return char.isalnum() or char == "_"


class Node:
    """kind is char, edge (value is ^, $, b or B), row, choice or repeat (`most` is -1 for no limit)."""

    def __init__(self, kind: str, parts: list[Node] | None = None, value: str = "") -> None:
        self.kind = kind
        self.parts = parts or []
        self.value = value  # of a char: the letters of its classes, such as "d"
        self.ranges: list[tuple[str, str]] = []
        self.negated = False
        self.least = self.most = 0

    def takes(self, char: str, ignore_case: bool = False) -> bool:
        cases = (char, char.lower(), char.upper()) if ignore_case else (char,)
        found = any(low <= case <= high for low, high in self.ranges for case in cases if len(case) == 1)
        tests = {"d": char.isdecimal(), "w": is_word(char), "s": char.isspace()}
        return (found or any(tests[name.lower()] == name.islower() for name in self.value)) != self.negated

    def sample(self, spaced: bool = False) -> str:
        """A text that this matches, edges aside. `spaced` puts a space in each gap that takes one, to end words."""
        if self.kind == "char":
            return next((char for char in (*(low for low, _ in self.ranges), *"x1 -_Aé") if self.takes(char)), "")
        if self.kind == "repeat":
            part = self.parts[0]
            if spaced and self.most and part.kind == "char" and part.takes(" "):
                return " " * max(self.least, 1)
            return part.sample(spaced) * self.least
        return "".join(part.sample(spaced) for part in (self.parts[:1] if self.kind == "choice" else self.parts))

    def needs(self) -> list[str]:
        """Texts in lower case, one of which every match holds. [""] if there are none."""
        if self.kind == "choice":
            return [text for part in self.parts for text in part.needs()]
        if self.kind == "repeat" and self.least:
            return self.parts[0].needs()
        options, run = [[""]], ""
        for part in self.parts if self.kind == "row" else []:
            run = run + part._letter() if part._letter() else ""
            options.append([run] if run else part.needs())
        return max(options, key=lambda texts: min(map(len, texts)))

    def _letter(self) -> str:
        single = self.kind == "char" and len(self.ranges) == 1 and not self.negated and not self.value
        return self.ranges[0][0].lower() if single and self.ranges[0][0] == self.ranges[0][1] else ""


def parse(source: str) -> Node:
    """Raises ValueError with the cause."""
    rest = list(reversed(source))
    tree = _choice(rest, 0)
    if rest:
        raise ValueError("it has a ) with no (")
    return tree


def _take(rest: list[str], text: str) -> bool:
    if rest[-len(text) :] != list(reversed(text)):
        return False
    del rest[-len(text) :]
    return True


def _choice(rest: list[str], depth: int) -> Node:
    if depth > MAX_GROUPS:
        raise ValueError(f"its groups are nested more than {MAX_GROUPS} deep")
    rows = [Node("row")]
    while rest and rest[-1] != ")":
        if _take(rest, "|"):
            rows.append(Node("row"))
        else:
            rows[-1].parts.append(_repeated(_atom(rest, depth), rest))
    return Node("choice", rows)


def _atom(rest: list[str], depth: int) -> Node:
    char = rest[-1]
    if char in "*+?":
        raise ValueError(f"its {char} has nothing to repeat; write \\{char} for the character")
    if _take(rest, "("):
        if not _take(rest, "?:") and _take(rest, "?"):
            raise ValueError("look-around and (? flags are not supported; for any letter case, end with /i")
        group = _choice(rest, depth + 1)
        if not _take(rest, ")"):
            raise ValueError("it has a ( with no ); write \\( for the character")
        return group
    for edge in ("^", "$", "\\b", "\\B"):
        if _take(rest, edge):
            return Node("edge", value=edge[-1])
    node = Node("char")
    if _take(rest, "."):
        node.negated = True
    elif _take(rest, "["):
        _members(node, rest)
    elif single := _character(node, rest):
        node.ranges.append((single, single))
    return node


def _members(node: Node, rest: list[str]) -> None:
    node.negated = _take(rest, "^")
    while rest and not (rest[-1] == "]" and (node.ranges or node.value)):
        low = high = _character(node, rest)
        if low and len(rest) > 1 and rest[-2] != "]" and _take(rest, "-"):
            high = _character(node, rest)
        if high < low:
            raise ValueError("a range in [ ] runs backwards")
        if low:
            node.ranges.append((low, high))
    if not _take(rest, "]"):
        raise ValueError("it has a [ with no ]; write \\[ for the character")


def _character(node: Node, rest: list[str]) -> str:
    """One character, or "" for a class such as \\d, which is added to the node."""
    char = rest.pop()
    if char != "\\":
        return char
    char = rest.pop() if rest else "\\"
    if char in _CLASSES:
        node.value += char
        return ""
    if char in _CODE_DIGITS:
        return _by_code(rest, char)
    if char.isascii() and char.isalnum() and char not in _CONTROLS:
        raise ValueError(f"\\{char} is not supported")
    return _CONTROLS.get(char, char)


def _by_code(rest: list[str], letter: str) -> str:
    length = _CODE_DIGITS[letter]
    digits = "".join(reversed(rest[-length:]))
    if len(digits) < length or digits.strip("0123456789abcdefABCDEF"):
        raise ValueError(f"its \\{letter} needs {length} hexadecimal digits")
    _take(rest, digits)
    return chr(int(digits, 16))


def _repeated(node: Node, rest: list[str]) -> Node:
    repeat = Node("repeat", [node])
    if rest and rest[-1] in "*+?":
        repeat.least, repeat.most = {"*": (0, -1), "+": (1, -1), "?": (0, 1)}[rest.pop()]
    else:
        counts, closed, _ = "".join(reversed(rest[-12:])).partition("}")
        least, comma, most = counts[1:].partition(",")
        if not (closed and counts.startswith("{") and least.isdecimal() and (most.isdecimal() or not most)):
            return node
        _take(rest, counts + closed)
        repeat.least, repeat.most = int(least), int(most or (-1 if comma else least))
        if max(repeat.least, repeat.most) > MAX_COUNT or 0 <= repeat.most < repeat.least:
            raise ValueError(f"{counts}}} must count upwards, to at most {MAX_COUNT:,}")
    _take(rest, "?")  # lazy or greedy makes no difference to whether it matches
    return repeat
