"""Finds the commands of a PowerShell line, where the backtick escapes and a backslash is part of a path."""

from __future__ import annotations

from limbic_tui.core.shell import cmdlets
from limbic_tui.core.shell.line import (
    MAX_COMMANDS,
    MAX_DEPTH,
    MOVES,
    TOO_DEEP,
    TOO_MANY,
    UNKNOWN,
    Command,
    Folders,
    Line,
)

_CLOSERS = {"(": ")", "{": "}"}
_ENDS_WORD = frozenset(" \t\r\n;|&(){}>,")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": "", "\r": ""}
_KEYWORDS = frozenset(
    ("if", "elseif", "else", "foreach", "for", "while", "do", "try", "catch", "finally", "return", "function")
)
_VARIABLES = {"home": "~", "env:userprofile": "~", "env:home": "~", "pwd": ".", "null": "/dev/null"}


def parse(text: str, folder: str = "", depth: int = 0) -> Line:
    parser = _Parser(text, folder, depth)
    parser.commands("")
    return parser.found


class _Parser:
    def __init__(self, text: str, folder: str, depth: int) -> None:
        self.text, self.at, self.depth = text.replace("\r\n", "\n"), 0, depth
        self.folders = Folders(folder)
        self.found = Line()
        self.found.filled = {}
        self.variables = dict(_VARIABLES)
        self.exported: dict[str, str] = {}

    def commands(self, closer: str) -> None:
        """Up to the closing bracket, or to the end."""
        self.depth += 1
        while self.at < len(self.text):
            if self.depth > MAX_DEPTH or len(self.found) >= MAX_COMMANDS:
                self.found.limit = self.found.limit or (TOO_DEEP if self.depth > MAX_DEPTH else TOO_MANY)
                self.at = len(self.text)
                break
            self._statement()
            if self.text.startswith((")", "}"), self.at):
                self.at += 1
                if self.text[self.at - 1] == closer:
                    break
        self.depth -= 1

    def _statement(self) -> None:
        text, command = self.text, Command(self.folders.current)
        words, target, is_value = command.words, "", False
        while self.at < len(text) and text[self.at] not in ";|\n)}" and not text.startswith("&&", self.at):
            char = text[self.at]
            if char in " \t\r,&" or text.startswith("`\n", self.at):
                self.at += 2 if char == "`" else 1
            elif char == "#" or text.startswith("<#", self.at):
                self._until("\n" if char == "#" else "#>")
                self.at -= char == "#"
            elif char == ">" or (char in "123456*" and text.startswith(">", self.at + 1)):
                self._redirect(command)
            elif not words and not target and (target := self._assigned()):
                continue
            else:
                if not words:  # a quoted text is a value, unless & calls it
                    is_value = char in "'\"@$({" and not text[max(self.at - 3, 0) : self.at].rstrip().endswith(" &")
                    is_value = is_value and text[max(self.at - 2, 0) : self.at].strip() != "&"
                words.append(self._word())
        command.then = next((sign for sign in ("&&", "||", ";", "|", "\n") if text.startswith(sign, self.at)), "")
        self.at += len(command.then)
        if target:
            self._assign(target, words[0] if is_value and len(words) == 1 else UNKNOWN)
        self._keep(command, is_value)

    def _assigned(self) -> str:
        """Takes `$name =` and gives the name, or takes nothing."""
        name, equals, _ = self.text[self.at : self.at + 80].partition("=")
        if not (equals and name.startswith("$") and name[1:].rstrip().replace(":", "").isidentifier()):
            return ""
        self.at += len(name) + 1
        while self.text.startswith(" ", self.at):
            self.at += 1
        return name[1:].rstrip()

    def _assign(self, name: str, value: str) -> None:
        if UNKNOWN in value:
            self.variables.pop(name.lower(), None)
            return
        self.variables[name.lower()], self.found.filled[value] = value, name
        if name.lower().startswith("env:"):
            self.exported[name[4:]] = value

    def _keep(self, command: Command, is_value: bool) -> None:
        words = command.words
        if is_value:
            words[:] = ["echo", *words] if command.outputs or command.then == "|" else []
        if not words or words[0].lower() in _KEYWORDS or words[0].isdigit():
            return
        piped = self.found[-1] if self.found and self.found[-1].then == "|" else None
        if piped and piped.words[0] == "echo":
            command.stdin = " ".join(piped.words[1:])
        command.assigns = [f"{name}={value}" for name, value in self.exported.items()]
        cmdlets.translate(command)
        self.found.append(command)
        if command.forms and command.forms[-1][0] in MOVES:
            self.folders.follow(command.forms[-1], self.found)

    def _redirect(self, command: Command) -> None:
        self._until(">")
        while self.text.startswith((">", " "), self.at):
            self.at += 1
        if self.text.startswith("&", self.at):  # 2>&1
            self.at += 2
        elif target := self._word():
            command.outputs.append(target)

    def _word(self) -> str:
        text, parts = self.text, []
        if text[self.at : self.at + 1] in _CLOSERS:
            return self._group()
        while self.at < len(text) and text[self.at] not in _ENDS_WORD:
            char = text[self.at]
            self.at += 1
            if char == "@" and text.startswith(("'\n", '"\n'), self.at):
                self.at += 2
                parts.append(self._until(f"\n{text[self.at - 2]}@"))
            elif char == "@" and text.startswith("{", self.at):  # stash@{0}, or a hash table
                parts.append(char + self._until("}") + "}")
            elif char == "'":
                parts.append(self._until("'") + ("'" if text.startswith("'", self.at) else ""))
            elif char == '"':
                parts.append(self._quoted())
            else:
                parts.append(self._special(char))
        return "".join(parts)

    def _quoted(self) -> str:
        parts = []
        while self.at < len(self.text):
            char = self.text[self.at]
            self.at += 1
            if char == '"':
                break
            parts.append(self._special(char))
        return "".join(parts)

    def _special(self, char: str) -> str:
        text, start = self.text, self.at
        if char == "`":
            self.at += 1
            return _ESCAPES.get(text[start : self.at], text[start : self.at])
        if char != "$":
            return char
        if text.startswith("(", start):
            return self._group()
        while self.at < len(text) and (text[self.at].isalnum() or text[self.at] in "_:"):
            self.at += 1
        name = text[start : self.at]
        value = self.variables.get(name.lower())
        return value if value is not None and self.found.may_grow(len(value)) else "$" + name

    def _group(self) -> str:
        self.at += 1
        self.commands(_CLOSERS[self.text[self.at - 1]])
        return UNKNOWN

    def _until(self, closer: str) -> str:
        end = self.text.find(closer, self.at)
        end = len(self.text) if end < 0 else end
        piece, self.at = self.text[self.at : end], end + len(closer)
        return piece
