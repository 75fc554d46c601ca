"""The state of the home in words, for `limbic status` and for `limbic` without a terminal."""

from limbic_tui.install.hooks import Health
from limbic_tui.memory.sync import Link
from limbic_tui.model.text import count
from limbic_tui.upkeep.status import Remembered, Status


def describe(found: Status) -> str:
    read = f"{count(found.sessions, 'session')} in {count(found.projects, 'project')}"
    read += f", last at {_when(found.last_replay)}" if found.last_replay else " taken over; no replay yet"
    read = read if found.last_replay or found.sessions else "nothing yet"
    rows = [
        ("Home", found.home),
        ("Read", f"{read} (PARTIAL: a replay is unfinished)" if found.partial else read),
        ("Prompts", f"{found.prompts:,} typed, {found.corrections:,} corrective, {count(found.lessons, 'lesson')}"),
        ("Rules", _rules(found)),
        ("Memory", _memory(found.memory)),
        ("Hindsight", _link(found.hindsight) if found.hindsight else ""),
        *(("Hooks", _hooks(health)) for health in found.hooks if health.installed),
        ("Hooks", "" if any(health.installed for health in found.hooks) else "not installed"),
        ("Model", found.daily_failure),
        ("Left out", ", ".join(found.over_budget) + " (over the budget)" if found.over_budget else ""),
        *(("Not loaded", f"{broken.file}: {broken.reason}") for broken in found.not_loaded),
        *(("Damaged", path) for path in found.damaged),
    ]
    return "\n".join([*(f"{name:11}{value}" for name, value in rows if value), "", found.next_step])


def _memory(memory: Remembered) -> str:
    parts = [f"{memory.kept:,} kept", f"{memory.recalled:,} recalled by agents, {memory.used:,} of those used"]
    if memory.contradicted:
        parts.append(f"{memory.contradicted:,} contradicted")
    return "; ".join([*parts, f"automatic recall is {'on' if memory.automatic else 'off'}"]) if memory.kept else ""


def _link(link: Link) -> str:
    parts = [link.url, f"last synced at {_when(link.synced)}" if link.synced else "never synced"]
    if link.waiting:
        parts.append(f"{count(link.waiting, 'write')} waiting for `limbic sync`")
    return "; ".join(parts)


def _hooks(health: Health) -> str:
    if health.problem:
        return health.named_problem
    parts = [f"last seen at {_when(health.last_seen)}" if health.last_seen else "not seen yet"]
    if health.outdated:
        parts.append(f"out of date, so run `{health.mend}`")
    if health.untrusted:
        parts.append(f"not run in what it does not trust: {', '.join(health.untrusted)}")
    return f"{health.title}: {'; '.join(parts)}"


def _when(ts: str) -> str:
    return f"{ts[:10]} {ts[11:16]} UTC"


def _rules(found: Status) -> str:
    numbers = {"proposed": found.rules["proposed"] - found.weaker, "weaker": found.weaker}
    numbers |= {name: number for name, number in found.rules.items() if name != "proposed"}
    return ", ".join(f"{number} {name}" for name, number in numbers.items() if number) or "none"
