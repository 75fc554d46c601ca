"""One thing that an agent did, in the same shape for every agent."""

from __future__ import annotations


class Step:
    """A tool call, or the end of a turn. A plain class, because `dataclasses` is too slow to import in the hook.

    kind     command, edit, read, search, agent (starts a subagent), other, or stop (the agent ended its turn)
    shell    "powershell" for a command that is known to be written for it, or ""
    command  the shell line of a command; the pattern of a search
    path     the file that is edited or read, as the agent named it
    text     what an edit adds; the agent's closing words for a stop
    removed  what an edit takes out, where the call says so
    change   what an edit does to the file as a whole, where the call says so: create, edit, delete, or ""
    outcome  ok, failed, denied (by the person), blocked (by a hook), or "" while unknown
    output   the start and end of what a command or a failed call printed
    agent    the id of the subagent that made the call, or "" for the main one
    """

    __slots__ = (
        "agent", "branch", "change", "command", "cwd", "id", "kind", "outcome", "output", "path", "removed", "shell",
        "text", "tool", "ts",
    )  # fmt: skip

    def __init__(
        self,
        kind: str,
        *,
        id: str = "",
        ts: str = "",
        tool: str = "",
        command: str = "",
        path: str = "",
        text: str = "",
        removed: str = "",
        outcome: str = "",
        output: str = "",
        agent: str = "",
        branch: str = "",
        cwd: str = "",
        shell: str = "",
        change: str = "",
    ) -> None:
        self.kind = kind
        self.id = id
        self.ts = ts
        self.tool = tool
        self.command = command
        self.path = path
        self.text = text
        self.removed = removed
        self.outcome = outcome
        self.output = output
        self.agent = agent
        self.branch = branch
        self.cwd = cwd
        self.shell = shell
        self.change = change

    def __repr__(self) -> str:
        return f"Step({self.kind!r}, {self.command or self.path or self.text[:40]!r}, {self.outcome!r})"
