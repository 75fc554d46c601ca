"""Puts the sample histories where each agent keeps its own, and reads them."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"


def install(agent):
    folder = agent.history_folder(os.environ)
    if agent.NAME != "opencode":
        shutil.copytree(SAMPLES / agent.NAME, folder.parent, ignore=shutil.ignore_patterns("history.jsonl"))
        return folder
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "opencode.db")) as database:
        database.executescript((SAMPLES / "opencode.sql").read_text(encoding="utf-8"))
        database.execute("pragma journal_mode = wal")
    return folder


def transcripts(agent, folder=None):
    sources = agent.sources(folder or agent.history_folder(os.environ))
    return [transcript for source in sources for transcript in agent.read(source).transcripts]


def typed_session(agent):
    return next(transcript for transcript in transcripts(agent) if not transcript.headless)


def said(transcript):
    return [(turn.prompt.via, turn.prompt.text) for turn in transcript.turns if turn.prompt]


def done(transcript):
    return [(step.kind, step.command or step.path, step.outcome) for step in transcript.steps()]


def turn_of(transcript, opening):
    return next(turn for turn in transcript.turns if turn.prompt and turn.prompt.text.startswith(opening))
