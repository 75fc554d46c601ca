"""The back end that runs an agent's own command-line client, with that client's login."""

import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event

import msgspec

from limbic_tui.agents.calling import Launch, Outcome, caller_of
from limbic_tui.core.agent_table import TABLE, user_folder
from limbic_tui.model.request import Request
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backends.base import LATER, TOO_LONG, Failure, Reply, flaw_of, refused, timed_out, too_long
from limbic_tui.oracle.backends.prices import price_of, tokens_in

# cron's PATH has none of the folders that installers use.
USER_FOLDERS = (
    ".local/bin", ".npm-global/bin", ".bun/bin", ".volta/bin", ".asdf/shims", ".local/share/pnpm", "Library/pnpm",
    ".nix-profile/bin", "AppData/Roaming/npm", ".nvm/versions/node/*/bin", ".local/share/mise/shims",
    ".local/share/fnm/node-versions/*/installation/bin",
)  # fmt: skip
SYSTEM_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin")
STATUS_SECONDS = 20
TICK = 0.1


def find_client(agent: str, env: Mapping[str, str]) -> str | None:
    caller, user = caller_of(agent), Path(user_folder(env))
    patterns = (*USER_FOLDERS, *caller.FOLDERS)
    folders = [str(folder) for pattern in patterns for folder in sorted(user.glob(pattern), reverse=True)]
    found = shutil.which(agent, path=os.pathsep.join(filter(None, [env.get("PATH"), *folders, *SYSTEM_FOLDERS])))
    # npm's shim runs through cmd.exe, which cuts an argument at a newline.
    if found and found.lower().endswith(".cmd") and caller.BEHIND_SHIM:
        found = shutil.which(os.path.join(os.path.dirname(found), caller.BEHIND_SHIM)) or found
    return found and os.path.abspath(found)


class Client:
    """`model` is empty for the client's small one, and `price` is the person's setting."""

    def __init__(
        self, agent: str, program: str, env: Mapping[str, str], model: str, price: str, timeout: float
    ) -> None:
        self._caller = caller_of(agent)
        self.name = agent
        self.margin = self._caller.MARGIN
        self.account = self._caller.account(env, model)
        self._price = price_of(self.account.model, price, self.account.stands_for)
        self._program = program
        self._timeout = timeout
        # An npm install starts with `env node`, which lies beside it.
        self._env = {**env, "PATH": os.pathsep.join([env.get("PATH") or os.defpath, os.path.dirname(program)])}

    def describe(self) -> str:
        return f"{TABLE[self.name].title}, at {self._program}"

    def problem(self) -> Failure | None:
        def run(arguments: Sequence[str]) -> str:
            return self._run(Launch(list(arguments), ""), _scratch_folder(), STATUS_SECONDS, Event())[0]

        try:
            return None if self._caller.logged_in(self._env, run) else self._logged_out()
        except (Failure, ValueError):
            return Failure(f"{self._program} does not say whether it is logged in.", self._caller.LOGIN_HINT)

    def call(self, request: Request, stop: Event) -> Reply:
        # Without a login a client may send the request all the same. A check that needs no process rules that out.
        with contextlib.suppress(ValueError):
            if not self._caller.logged_in(self._env, lambda arguments: ""):
                raise self._logged_out()
        folder = _scratch_folder()
        launch = self._caller.launch(request, self._env, folder, self._price.of(0, request.max_tokens))
        out, err = self._run(launch, folder, self._timeout, stop)
        outcome = self._caller.outcome(out, err)
        if outcome is None:
            said = excerpt(err or out, 200).rstrip(".") or "it printed nothing"
            hint = f"Check that `{self.name}` runs, and {self._caller.UPDATE_HINT}."
            raise Failure(f"`{self.name}` gave no result: {said}.", hint)
        if outcome.error and too_long(outcome.status, outcome.error):
            return Reply("", flaw=TOO_LONG)
        if outcome.error:
            raise self._failure(outcome, request.model)
        flaw = flaw_of(outcome.stop_reason, request, outcome.tokens_in, self.account.vendor)
        if not outcome.tokens_in:  # the cap must hold with a server that does not count
            return Reply(outcome.text, tokens_in(request), len(outcome.text), flaw=flaw, calls=outcome.calls)
        return Reply(outcome.text, outcome.tokens_in, outcome.tokens_out, outcome.cost, flaw, outcome.calls)

    def _logged_out(self) -> Failure:
        return Failure(f"`{self.name}` is not logged in.", self._caller.LOGIN_HINT, made=False)

    def _failure(self, outcome: Outcome, model: str) -> Failure:
        if outcome.logged_out:
            return self._logged_out()
        if outcome.status:
            failure = refused(outcome.status, outcome.error, model, self._caller.LOGIN_HINT)
        else:
            said = outcome.error.lower()
            unsent = any(sign in said for sign in ("refused", "unable to connect", "limit", "not found", "missing"))
            message = f"`{self.name}` failed: {excerpt(outcome.error, 200).rstrip('.')}."
            failure = Failure(message, LATER, passing="connect" in said, billed=not unsent)
        failure.passing = failure.passing and not outcome.retried
        return failure

    def _run(self, launch: Launch, folder: Path, seconds: float, stop: Event) -> tuple[str, str]:
        script = Path(__file__).with_name("tether.py")
        command = [sys.executable, "-I", "-S", str(script), str(folder), self._program, *launch.arguments]
        order = msgspec.json.encode({"input": launch.input, "files": launch.files, "links": launch.links})
        far_end, near_end = os.pipe()
        deadline = time.monotonic() + seconds
        pipe, env = subprocess.PIPE, self._env | launch.env
        with subprocess.Popen(
            command, stdin=far_end, stdout=pipe, stderr=pipe, env=env, start_new_session=True
        ) as child:
            os.close(far_end)
            with contextlib.suppress(BrokenPipeError), open(near_end, "wb") as line:
                line.write(order + b"\n")
                line.flush()
                while not stop.is_set() and time.monotonic() < deadline:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        out, err = child.communicate(timeout=TICK)
                        return out.decode(errors="replace"), err.decode(errors="replace")
        raise timed_out(seconds)


def _scratch_folder() -> Path:
    """A client may name its working folder in the request, so this says nothing of the person. The tether makes it."""
    return Path(tempfile.gettempdir(), f"limbic-{secrets.token_hex(8)}")
