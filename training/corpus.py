"""The labelled prompts that the labeller learns from: real histories, and the invented prompts beside this file."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from limbic_tui.agents import AGENTS
from limbic_tui.detect.labelling.exchange import Exchange, exchanges_of
from limbic_tui.model.event import LabelName
from limbic_tui.model.transcript import Prompt, Transcript

INVENTED = Path(__file__).with_name("invented")
CODES: dict[str, LabelName] = {
    "C": "correction", "F": "fix_request", "H": "challenge", "M": "missed_step", "D": "directive", "A": "accept",
    "N": "neutral", "X": "not_typed",
}  # fmt: skip


class Example(Struct, frozen=True):
    history: str  # "" for an invented prompt
    exchange: Exchange
    label: LabelName
    lesson: bool
    id: str = ""  # in labels.jsonl


def transcripts_of(history: Path) -> list[Transcript]:
    """Oldest first. `history` holds the folders `claude` and `codex`."""
    env = {"HOME": str(history), "CLAUDE_CONFIG_DIR": str(history / "claude"), "CODEX_HOME": str(history / "codex")}
    sources = [(agent, source) for agent in AGENTS for source in agent.sources(agent.history_folder(env))]
    transcripts = [transcript for agent, source in sources for transcript in agent.read(source).transcripts]
    return sorted(transcripts, key=lambda transcript: (transcript.started, transcript.ended))


def labels_of(data: Path) -> dict[str, list[dict]]:
    """The rows of labels.jsonl, by history."""
    labels = defaultdict(list)
    for line in (data / "labels.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        labels[row["history"]].append(row)
    return labels


def real_examples(transcripts: list[Transcript], labels: list[dict]) -> Iterator[Example]:
    """A prompt meets its label by id, else by time. One that a fork copied counts once."""
    by_id = {row["id"]: row for row in labels}
    by_time = {datetime.fromisoformat(row["ts"]): row for row in labels}
    for transcript in transcripts:
        for exchange in exchanges_of(transcript):
            prompt = exchange.prompt
            row = by_id.get(prompt.id) or (prompt.ts and by_time.get(datetime.fromisoformat(prompt.ts)))
            if row and by_id.pop(row["id"], None):
                yield Example(row["history"], exchange, row["label"], row["lesson"], row["id"])


def invented_examples() -> Iterator[Example]:
    """A line `= CODE` gives the label of the prompts under it, and a `+` after the code makes them lessons."""
    for path in sorted(INVENTED.glob("*.txt")):
        code = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("= "):
                code = line[2:]
            elif line and not line.startswith("#"):
                yield Example(
                    "", Exchange(Prompt("", "", line.replace("\\n", "\n"))), CODES[code[0]], code.endswith("+")
                )
