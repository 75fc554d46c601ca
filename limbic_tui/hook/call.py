"""One call of the hook: what the agent sent, and what goes back."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from limbic_tui.core.agent_table import Agent
    from limbic_tui.core.quick_json import Data

CONTEXT_LIMIT = 9900  # past 10,000 characters Claude Code passes on only the first 2,000


class Call:
    def __init__(
        self,
        payload: Data,
        home: str,
        agent: Agent,
        env: Mapping[str, str] | None,
        now: float,
        draw: Callable[[str, str], float] | None = None,
    ) -> None:
        self.payload = payload
        self.home = home
        self.agent = agent
        self._env = env
        self.now = now
        self.draw = draw
        self.event = self.text("hook_event_name")
        self.session = self.text("session_id")
        self.subagent = self.text("agent_id")
        self.cwd = self.text("cwd") or self.env.get(agent.project_variable, "")
        self.brief: Data | None = None  # kept by `brief.load` for the next handler

    @property
    def env(self) -> Mapping[str, str]:
        import os  # late, because most calls never need it

        return os.environ if self._env is None else self._env

    def text(self, field: str) -> str:
        value = self.payload.get(field)
        if not isinstance(value, str):
            return ""
        return value if value.isascii() else value.encode("utf-8", "replace").decode()  # JSON may hold half an emoji

    def is_scripted(self) -> bool:
        """Whether the agent says that a script runs it, so that nobody reads its screen."""
        variable, start = self.agent.scripted
        return bool(self.payload.get("scripted") or (variable and self.env.get(variable, "").startswith(start)))

    def stored_brief(self) -> Data:
        """The brief as it lies on disk: enough to see that a step concerns no rule."""
        return quick_json.loads(hook_files.read(hook_files.place(self.home, hook_files.BRIEF)))

    def log(self, trouble: str, error: BaseException | None = None) -> None:
        log(self.home, self.now, self.event, trouble, error)


class Reply:
    """Handlers add to it. It cannot say "allow", which would skip the person's own permission check."""

    def __init__(self) -> None:
        self.context: list[str] = []  # for the model
        self.notices: list[str] = []  # for the person's screen
        self.reasons: list[str] = []  # why the step, or the end of the turn, is refused
        self.ask = False  # leave the refusal to the person
        self.commands: list[list[str]] = []  # limbic commands to start in the background

    def message(self, call: Call) -> Data | None:
        message: Data = {}
        specific = {}
        reason = "\n\n".join(self.reasons)[:CONTEXT_LIMIT]
        if self.context:
            from limbic_tui.core.hook_files.brief import wrapped

            specific["additionalContext"] = wrapped("\n\n".join(self.context)[:CONTEXT_LIMIT])
        if reason and call.event == "PreToolUse":
            specific |= {"permissionDecision": "ask" if self.ask else "deny", "permissionDecisionReason": reason}
        elif reason:
            message |= {"decision": "block", "reason": reason}
            if call.event == "UserPromptSubmit" and call.agent.restores_prompt:
                message |= {"continue": False, "stopReason": reason}
        if specific:
            message["hookSpecificOutput"] = {"hookEventName": call.event, **specific}
        if self.notices:
            message["systemMessage"] = "\n".join(self.notices)
        return message or None


def log(home: str, now: float, event: str, trouble: str, error: BaseException | None = None) -> None:
    from limbic_tui.core.hook_files.trouble import log  # late, because most calls have nothing to log

    log(home, now, event, trouble, error)
