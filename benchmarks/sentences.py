"""Writes down the checks that limbic gives the lines of instruction files, for a judge to hold against those lines.

    python benchmarks/sentences.py FILES > plain.jsonl                  every check of the reader
    python benchmarks/sentences.py FILES --model RECORDINGS > model.jsonl   every one of a random sample of lines

FILES holds a folder for each project, with its Markdown files. With --model, a request that has no answer is saved in
RECORDINGS as `NAME.request.txt`, and a model writes its reply to `NAME.answer.json`. Nothing is sent anywhere.
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from limbic_tui.checks.language import describe
from limbic_tui.model.request import Account
from limbic_tui.model.rule import fingerprint
from limbic_tui.oracle.backends.base import Reply
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.by_model import Checked, Said, write_checks
from limbic_tui.propose.existing.statements import around, statements
from limbic_tui.store.home import Home

SEED = 19


class Recordings:
    """A backend that gives the recorded reply to each request."""

    name = "recordings"
    margin = 1.0
    account = Account("Anthropic", "claude-haiku-5-5")

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, request, ending: str) -> Path:
        return self.folder / f"{fingerprint([request.system, request.message])}.{ending}"

    def problem(self) -> None:
        return None

    def describe(self) -> str:
        return "recorded answers"

    def call(self, request, stop) -> Reply:
        answer = self.path(request, "answer.json")
        return Reply(answer.read_text("utf-8") if answer.exists() else "", tokens_in=0, tokens_out=0)


def lines_in(folder: Path) -> list[tuple[str, Said]]:
    texts = {file.relative_to(folder): file.read_text("utf-8") for file in sorted(folder.glob("*/*.md"))}
    return [
        (f"{name}:{said.line}", Said(said.text, said.under, around=around(text.splitlines(), said)))
        for name, text in texts.items()
        for said in statements(text)
    ]


def by_model(sentences: list[Said], recordings: Recordings) -> dict[Said, Checked]:
    with tempfile.TemporaryDirectory() as folder:
        home = Home({"HOME": folder})
        rehearsal = oracle_for(home, max_calls=500, max_cost=100, dry_run=True, backend=recordings)
        write_checks(rehearsal, sentences)
        waiting = [request for request in rehearsal.unsent if not recordings.path(request, "answer.json").exists()]
        for request in waiting:
            text = f"===== SYSTEM =====\n{request.system}\n===== USER =====\n{request.message}\n"
            recordings.path(request, "request.txt").write_text(text, "utf-8")
        if waiting:
            sys.exit(f"{len(waiting)} requests in {recordings.folder} have no answer yet.")
        oracle = oracle_for(home, max_calls=500, max_cost=100, backend=recordings)
        found = write_checks(oracle, sentences)
        print(oracle.report().summary(), file=sys.stderr)
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path)
    parser.add_argument("--model", type=Path, metavar="RECORDINGS")
    parser.add_argument("--sample", type=int, default=2000, help="how many lines go to the model")
    options = parser.parse_args()
    lines = lines_in(options.files)
    if options.model:
        options.model.mkdir(parents=True, exist_ok=True)
        lines = random.Random(SEED).sample(lines, min(options.sample, len(lines)))
        found = by_model([said for _, said in lines], Recordings(options.model))
    else:
        found = {said: Checked(check) for _, said in lines if (check := check_from(said.sentence, said.under))}
    for place, said in lines:
        row = {"place": place, "under": said.under, "line": said.sentence}
        if checked := found.get(said):
            source = "model" if checked.must_fire else "reader"
            print(json.dumps(row | {"says": describe(checked.check), "by": source, **checked._asdict()}))
        elif options.model:
            print(json.dumps(row | {"check": None}))
    print(f"{sum(said in found for _, said in lines)} checks for {len(lines):,} lines.", file=sys.stderr)


if __name__ == "__main__":
    main()
