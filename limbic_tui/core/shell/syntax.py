"""Finds the simple commands of a shell line, in the order that they would run. Any text is accepted."""

from __future__ import annotations

from limbic_tui.core.shell.line import (
    MAX_COMMANDS,
    MOVES,
    TOO_DEEP,
    TOO_MANY,
    UNKNOWN,
    Command,
    Folders,
    Line,
    is_assignment,
)
from limbic_tui.core.shell.quoting import TooDeep, Words, zeroing

MOST_ROUNDS = 30  # of a `for` loop; the variable of a longer one stays unknown, like any other
_KEYWORDS = frozenset(("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "coproc"))
_SEPARATORS = frozenset((";;&", "&&", "||", ";;", ";&", "|&", ";", "&", "|", "\n"))
_NOT_PLAIN = zeroing(b"\t\r\n;&|()<>'\"\\$`#")
_HEADS = ("case", "function", "time")  # what follows these is read a word at a time
_OPENERS = _KEYWORDS | {*_HEADS, "[["}
_REDIRECTS = frozenset(("&>>", "<<<", "<<-", "&>", ">>", ">|", ">&", "<<", "<&", "<>", ">", "<"))
# Substitutions that ask where the line is, with a word that says the same.
_HERE = {
    "pwd": ".",
    "git rev-parse --show-toplevel": ".",
    "git branch --show-current": "HEAD",
    "git rev-parse --abbrev-ref HEAD": "HEAD",
}


def parse(line: str, folder: str = "", depth: int = 0) -> Line:
    parser = _Parser(line, depth, Folders(folder), Line(), {"PWD": "."})
    try:
        parser.commands(nested=False)
    except TooDeep:
        parser.found.limit = TOO_DEEP
    parser.found.filled = parser.assigned
    return parser.found


def _around(word: str) -> tuple[str, str, str]:
    """What stands before a word's first variable, the variable's name, and what follows it."""
    before, _, rest = word.partition("$")
    if rest.startswith("{"):
        name, _, after = rest[1:].partition("}")
        return before, name, after
    name = rest.partition("/")[0].partition(".")[0]
    return before, name, rest[len(name) :]


def _filled(words: list[str], name: str, value: str) -> list[str]:
    pieces = [(word, *_around(word)) for word in words]
    return [before + value + after if used == name else word for word, before, used, after in pieces]


class _Parser(Words):
    def __init__(self, text: str, depth: int, folders: Folders, found: Line, variables: dict[str, str]) -> None:
        super().__init__(text, depth, found, variables)
        self.folders = folders
        self._exported: dict[str, str] = {}
        self._loops: dict[str, list[str]] = {}  # the words that each loop's variable goes through
        self._not_plain = self.mask(_NOT_PLAIN)
        self._documents: list[tuple[Command, str, bool]] = []

    def substitute(self, source: str | None) -> str:
        first = len(self.found)
        if source is None:
            self.commands(nested=True)
        else:
            self._inner(source).commands(nested=False)
        # "$(cat <<EOF ...)" is how agents write a commit message.
        if len(self.found) == first + 1 and self.found[first].words == ["cat"]:
            return self.found[first].stdin.rstrip("\n")
        return _HERE.get(" ".join(self.found[first].words), UNKNOWN) if len(self.found) == first + 1 else UNKNOWN

    def _inner(self, text: str) -> _Parser:
        inner = _Parser(text, self.depth, self.folders, self.found, self.variables)
        inner.assigned = self.assigned
        return inner

    def commands(self, nested: bool) -> None:
        """Up to the end, or if nested up to the closing bracket. A `cd` inside does not outlast it."""
        self.descend()
        text, folder, cases = self.text, self.folders.current, 0
        while self.at < len(text):
            if len(self.found) >= MAX_COMMANDS:
                self.found.limit = TOO_MANY
                break
            command = self._command()
            first = command.words[0] if command.words else ""
            if first == "case":
                cases += 1
                self._skip_pattern()
                continue
            cases -= first == "esac"
            separator = self._operator(_SEPARATORS)
            closed = not separator and text.startswith(")", self.at)
            self.at += len(separator) or closed
            self._keep(command, separator)
            if separator == "\n":
                self._read_documents()
            elif cases > 0 and separator in (";;", ";&", ";;&"):
                self._skip_pattern()
            elif closed and nested:
                break
        self.folders.current = folder
        self.depth -= 1

    def _operator(self, operators: frozenset[str]) -> str:
        operator = self.text[self.at : self.at + 3].partition(" ")[0]
        while operator and operator not in operators:
            operator = operator[:-1]
        return operator

    def _keep(self, command: Command, separator: str) -> None:
        words = command.words
        first = words[0] if words else ""
        if first in ("export", "for", "select", "read", "unset") or (command.assigns and not words):
            self._set_variables(command)
        elif self._loops and first not in MOVES:
            self._go_round(command)
        if first == "for" and words[2:3] == ["in"] and len(words[3:]) <= MOST_ROUNDS:
            self._loops[words[1]] = words[3:]
        if first in ("for", "select", "esac"):
            words.clear()
        if words or command.outputs or command.inputs:
            command.assigns += self._exported.values()
            self.found.append(command)
            command.then = separator
        elif self.found and not self.found[-1].then:  # the operator after a subshell
            self.found[-1].then = separator
        if first in MOVES:
            self.folders.follow(words, self.found)

    def _set_variables(self, command: Command) -> None:
        """A name with no value after it, as in `for f` or `unset f`, is unknown from here on."""
        for word in command.words[1:] or command.assigns:
            self.assign(word)
            name = word.partition("=")[0]
            self._exported.pop(name, None)
            self._loops.pop(name, None)
            if command.words[:1] == ["export"] and name != word:
                self._exported[name] = word

    def _go_round(self, command: Command) -> None:
        """A command that uses a loop's variable is kept once for each round. It becomes the last of them itself."""
        written, outputs = list(command.words), command.outputs
        name = next((name for word in written + outputs if (name := _around(word)[1]) in self._loops), "")
        rounds = self._loops.get(name, [])
        if not self.found.may_grow(sum([len(value) * len(written + outputs) for value in rounds])):
            return
        for number, value in enumerate(rounds, 1):
            each = command if number == len(rounds) else Command(command.folder)
            each.words[:], each.outputs = _filled(written, name, value), _filled(outputs, name, value)
            if each is not command:
                each.assigns, each.then = command.assigns, ";"
                self.found.append(each)

    def _command(self) -> Command:
        text, command = self.text, Command(self.folders.current)
        words, size = command.words, len(text)
        while self.at < size:
            char = text[self.at]
            if char in ";|)\n" or (char == "&" and not text.startswith("&>", self.at)):
                break
            if char == " " and words and words[0] not in _HEADS:
                self._plain_words(words)
            elif char in " \t\r":
                self.at += 1
            elif not words and self._is_program():
                self._plain_words(words)
            elif char in "<>&":
                self._redirect(command)
            elif char == "(":
                self._bracket(command)
            elif char == "#":
                self.until("\n")
                self.at -= 1
            elif self._word(command):
                break
        return command

    def _is_program(self) -> bool:
        """Whether a plain word begins here that can only be a program's name, as it does in most commands."""
        end = self._special.find(0, self.at)
        word = self.text[self.at : end]
        return word.isalnum() and word not in _OPENERS and self.text[end : end + 1] in " ;|&\n"

    def _plain_words(self, words: list[str]) -> None:
        """Takes at once all the whole words up to the next character with a meaning."""
        text, start = self.text, self.at
        self.at = end = self._not_plain.find(0, start)
        if text[end : end + 1] not in ";|&\n":
            end = text.rfind(" ", start, end)
            self.at = end + 1
        words += filter(None, text[start:end].split(" "))

    def _word(self, command: Command) -> bool:
        """True once the head of a `case` is read."""
        start, word, words = self.at, self.word(), command.words
        plain = self.at - start == len(word)
        if plain and word.isdigit() and self.text.startswith(("<", ">"), self.at):
            return False
        if words:
            if word or not self.text.startswith("\\", start):
                words.append(word)
            if words[0] == "function" or (words[0] == "time" and word in _KEYWORDS):
                words.clear()
            return len(words) == 3 and words[0] == "case"
        if "=" in word and is_assignment(self.text[start : self.at]):
            command.assigns.append(word)
        elif plain and word == "[[":
            self._skip_test()
        elif word and not (plain and word in _KEYWORDS):
            words.append(word)
        return False

    def _bracket(self, command: Command) -> None:
        glued = self.at > 0 and self.text[self.at - 1] not in " \t\r\n;&|(`"
        self.at += 1
        if self.text.startswith(")", self.at) and len(command.words) == 1:  # name() defines a function
            self.at += 1
            command.words.clear()
        elif glued or self.text.startswith("(", self.at) or command.words not in ([], ["time"]):
            self.balanced("(", ")")  # an array, a sum or a glob
        else:
            command.words.clear()
            self.commands(nested=True)

    def _redirect(self, command: Command) -> None:
        text = self.text
        if text.startswith(("<(", ">("), self.at):
            self.at += 2
            self.commands(nested=True)
            command.words.append(UNKNOWN)
            return
        operator = self._operator(_REDIRECTS)
        self.at += len(operator)
        while text.startswith((" ", "\t"), self.at):
            self.at += 1
        start, target = self.at, self.word()
        if operator in ("<<", "<<-"):
            self._documents.append((command, target, self.at - start == len(target)))
        elif operator == "<<<":
            command.stdin = target
        elif operator == "<":
            command.inputs += (target,)
        elif ">" in operator and target and not (operator == ">&" and (target.isdigit() or target == "-")):
            command.outputs.append(target)

    def _read_documents(self) -> None:
        documents, self._documents = self._documents, []
        for command, delimiter, expands in documents:
            lines = []
            while self.at < len(self.text):
                start, line = self.at, self.until("\n")
                if line.lstrip("\t").rstrip("\r") == delimiter:
                    break
                if self.depth > 1 and line.startswith(delimiter + ")"):  # bash takes EOF) as the end too
                    self.at = start + len(delimiter)
                    break
                lines.append(line + "\n")
            body = "".join(lines)
            if expands and ("$(" in body or "`" in body):
                body = self._inner(body).quoted("")
            command.stdin = body

    def _skip_test(self) -> None:
        """Inside [[ ]], && and > are no operators."""
        while self.at < len(self.text):
            start = self.at
            if self.word() == "]]":
                return
            self.at += self.at == start

    def _skip_pattern(self) -> None:
        while self.at < len(self.text) and self.text[self.at] != ")":
            start = self.at
            if self.word() == "esac":
                self.at = start
                return
            self.at += self.at == start
        self.at += 1
