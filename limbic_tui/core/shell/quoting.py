"""Reads one shell word: quotes, escapes and expansions. `syntax` builds commands out of these."""

from __future__ import annotations

from limbic_tui.core.shell.line import MAX_DEPTH, MAX_PATH, UNKNOWN, Line

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def zeroing(characters: bytes) -> bytes:
    """A table for `Words.mask`. To find the next zero in a mask skips plain text at C speed, and needs no `re`."""
    return bytes.maketrans(characters, bytes(len(characters)))


_SPECIAL = zeroing(b" \t\r\n;&|()<>'\"\\$`")
_IN_QUOTES = zeroing(b'"\\$`')


class TooDeep(Exception):
    """The line nests deeper than `MAX_DEPTH`."""


class Words:
    """A position in a line. A quote that is never closed runs to the end."""

    def __init__(self, text: str, depth: int, found: Line, variables: dict[str, str]) -> None:
        self.found = found
        self.variables = variables  # those that the line has given a plain value
        self.text = text = text.replace("\0", "")
        self.assigned: dict[str, str] = {}  # every such value, with its variable
        self.at = 0
        self.depth = depth
        self._special = self.mask(_SPECIAL)
        self._in_quotes = b""

    def mask(self, table: bytes) -> bytes:
        """One byte for each character, and a zero at the end."""
        return self.text.encode("ascii", "replace").translate(table) + b"\0"

    def substitute(self, source: str | None) -> str:
        """Reads the commands of a substitution, from `source` or else up to the next `)`, and gives its output."""
        raise NotImplementedError

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooDeep

    def word(self) -> str:
        text, parts = self.text, []
        while True:
            stop = self._special.find(0, self.at)
            if stop < 0:  # an unclosed quote has led past the end
                stop = len(text)
            parts.append(text[self.at : stop])
            char = text[stop : stop + 1]
            if char in " \t\r\n;&|()<>":
                self.at = stop
                return "".join(parts)
            self.at = stop + 1
            if char == "'":
                parts.append(self.until("'"))
            elif char == '"':
                parts.append(self.quoted('"'))
            elif char == "\\":
                parts.append(self._escaped(parts[0]))
            elif char == "$" and text.startswith("'", self.at):
                parts.append(self._c_string())
            else:
                parts.append(self._expansion(char))

    def until(self, closer: str) -> str:
        end = self.text.find(closer, self.at)
        end = len(self.text) if end < 0 else end
        piece, self.at = self.text[self.at : end], end + len(closer)
        return piece

    def quoted(self, closer: str) -> str:
        """The inside of double quotes, or with no closer the body of a here-document that expands."""
        text, parts = self.text, []
        mask = self._in_quotes = self._in_quotes or self.mask(_IN_QUOTES)
        while True:
            stop = mask.find(0, min(self.at, len(text)))
            parts.append(text[self.at : stop])
            char, self.at = text[stop : stop + 1], stop + 1
            if char in ("", closer):
                return "".join(parts)
            if char == "\\":
                following = text[self.at : self.at + 1]
                self.at += 1
                parts.append("" if following == "\n" else following if following in '"\\$`' else char + following)
            else:
                parts.append(char if char == '"' else self._expansion(char))

    def balanced(self, opener: str, closer: str) -> str:
        """Up to the closer of a bracket that is already open. Substitutions inside it still run."""
        self.descend()
        text, start, unclosed = self.text, self.at, 1
        while unclosed and self.at < len(text):
            char = text[self.at]
            self.at += 2 if char == "\\" else 1
            if char in "$`":
                self._expansion(char)
            elif char == '"':
                self.quoted(char)
            elif char == "'" and opener == "(":
                self.until(char)
            unclosed += (char == opener) - (char == closer)
        self.depth -= 1
        return text[start : self.at]

    def _escaped(self, start: str) -> str:
        following = self.text[self.at : self.at + 1]
        self.at += 2 if self.text.startswith("\r\n", self.at) else 1
        if len(start) == 2 and start[1] == ":" and following.isalnum():  # C:\tools\x.exe, as PowerShell has it
            return "/" + following
        return "" if following in "\r\n" else following

    def _c_string(self) -> str:
        text, parts = self.text, []
        self.at += 1
        while self.at < len(text) and text[self.at] != "'":
            char = text[self.at]
            if char == "\\":
                self.at += 1
                char = text[self.at : self.at + 1]
                char = _ESCAPES.get(char, char)
            parts.append(char)
            self.at += 1
        self.at += 1
        return "".join(parts)

    def _variable(self) -> str:
        text, start = self.text, self.at
        while self.at < len(text) and (text[self.at].isalnum() or text[self.at] == "_"):
            self.at += 1
        name = text[start : self.at]
        return self._value(name, "$" + name)

    def _value(self, name: str, as_written: str) -> str:
        value = self.variables.get(name)
        return value if value and self.found.may_grow(len(value)) else as_written

    def assign(self, word: str) -> None:
        """A value with spaces could become several words, so it is not filled in."""
        name, _, value = word.partition("=")
        if " " in value or "\n" in value or UNKNOWN in value or not value or len(value) > MAX_PATH:
            self.variables.pop(name, None)
        else:
            self.variables[name] = value
            self.assigned[value] = name

    def _expansion(self, sign: str) -> str:
        if sign == "`":
            source = self.until("`")
            while source.endswith("\\") and not source.endswith("\\\\") and self.at <= len(self.text):
                source = source[:-1] + "`" + self.until("`")
            return self.substitute(source)
        bracket = self.text[self.at : self.at + 1]
        if bracket not in ("(", "{"):
            return self._variable()
        self.at += 1
        if bracket == "{":
            inside = self.balanced("{", "}")
            return self._value(inside[:-1], "$HOME" if inside == "HOME}" else "${" + inside)
        if self.text.startswith("(", self.at):
            self.balanced("(", ")")
            return UNKNOWN
        return self.substitute(None)
