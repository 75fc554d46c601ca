"""Plays one session of the demo. The invented agent calls the real hook, and obeys a guard that refuses it."""

from random import Random
from typing import Any

from limbic_tui.agents.claude.invented import InventedSession
from limbic_tui.demo.invent.script import Beat
from limbic_tui.hook.run import handle
from limbic_tui.store.home import Home

THINKING = (20, 240)  # seconds that the person takes over a prompt
WORKING = (4, 40)  # and the agent over a step


class Performance:
    """`told` is what the hook gave the session at its start. `names` fills the placeholders in a beat."""

    def __init__(self, home: Home, chat: InventedSession) -> None:
        self.chat = chat
        self.names: dict[str, str] = {}
        self._home = home
        self._pace = Random(chat.id)
        self.told = self._hook("SessionStart", source="startup", model=chat.model).get("additionalContext", "")

    def play(self, *beats: Beat) -> bool:
        """False if a guard refused a command; the beats after it are not played."""
        return all(self._beat(beat) for beat in beats)

    def _beat(self, beat: Beat) -> bool:
        chat, filled = self.chat, self._filled
        chat.wait(self._pace.uniform(*(THINKING if beat.you else WORKING)))
        if line := filled(beat.run or beat.fails):
            answer = self._hook(
                "PreToolUse", tool_name="Bash", tool_input={"command": line}, tool_use_id=chat.next_call
            )
            if reason := answer.get("permissionDecisionReason"):
                chat.blocked(line, reason)
                return False
            chat.command(line, filled(beat.out), fails=bool(beat.fails))
        elif beat.denied:
            chat.denied(beat.denied, beat.you)
        elif beat.you:
            chat.prompt(filled(beat.you))
        elif beat.queued:
            chat.queued(beat.queued)
        elif beat.says or beat.ends:
            chat.reply(filled(beat.says or beat.ends), final=bool(beat.ends))
        elif beat.read:
            chat.read(filled(beat.read))
        elif beat.edit:
            chat.edit(filled(beat.edit), beat.code, old="")
        elif beat.interrupt:
            chat.interrupt()
        elif beat.compact:
            chat.compact()
        return True

    def _filled(self, text: str) -> str:
        for name, value in self.names.items() if "{" in text else ():
            text = text.replace(f"{{{name}}}", value)
        return text

    def _hook(self, event: str, **fields: Any) -> dict[str, str]:
        """The coin is seeded, so that the demo comes to the same verdicts every time."""
        payload = {"hook_event_name": event, "session_id": self.chat.id, "cwd": self.chat.cwd, **fields}
        answer = handle(
            payload,
            str(self._home.path),
            env=self._home.env,
            now=self.chat.now.timestamp(),
            draw=lambda session, rule: Random(session + rule).random(),
            spawn=lambda arguments: None,
        )
        return dict((answer or {}).get("hookSpecificOutput", {}))
