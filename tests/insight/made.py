"""Invented sessions that repeat something, and runs made without a transcript."""

from datetime import timedelta

from limbic_tui.detect.chains import chained
from limbic_tui.detect.episodes import episodes
from limbic_tui.detect.summary import session_of
from limbic_tui.dream.local import dream
from limbic_tui.insight.course.reading import course_of
from limbic_tui.insight.course.runs import Run
from limbic_tui.model.clock import stamp
from limbic_tui.model.course import Course, Leg
from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home
from tests.builders import FIRST_DAY, Chat

TOTALS = "When `test_totals` fails, look in `tax/rates.py` first: the fix was there the last 3 times."


def mending(day, cwd="/w/shop", test="test_totals", fix="tax/rates.py", suite="tests/test_cart.py"):
    chat = Chat(day=day, cwd=cwd).prompt(f"the build is red, job {day}")
    chat.command("pytest", f"FAILED {suite}::{test} - assert 1 == 2", fails=True)
    return chat.read(fix).edit(fix).command("pytest", "3 passed").reply("Fixed.")


def changing(day, *files, prompt="carry on", cwd="/w/shop"):
    chat = Chat(day=day, cwd=cwd).prompt(prompt)
    for file in files:
        chat.edit(file)
    return chat.reply("Changed.")


def home_on(day):
    return Home(now=lambda: FIRST_DAY + timedelta(days=day))


def strategies(chats=(), day=30):
    """Saves the chats, replays and dreams on that day, and returns the strategies of every status."""
    for chat in chats:
        chat.save()
    home = home_on(day)
    replay(home)
    dream(home)
    return [rule for rule in home.rules.all() if rule.kind == "strategy"]


def course(chat, project=""):
    transcript = chat.transcript()
    return course_of(transcript, session_of(transcript, project or chat.cwd, "transcript"), episodes(transcript))


def run(hour, labels=(), texts=(), hours=0.5, project="/w/shop", **fields):
    """A session of one opening prompt and then a follow-up for each label, or for each text."""
    id, start = f"s{hour:04}-{project[-4:]}", FIRST_DAY + timedelta(hours=hour)
    said = [("start", "neutral"), *(("more", label) for label in labels), *((text, "neutral") for text in texts)]
    times = [start + timedelta(seconds=at) for at in range(len(said))]
    place = {"session": id, "project": project}
    events = [
        Event(id=f"{id}:{at}", ts=stamp(times[at]), text=text, person=Label(label), **place)
        for at, (text, label) in enumerate(said)
    ]
    ended = stamp(start + timedelta(hours=hours))
    session = Session(id=id, ts=stamp(start), ended=ended, agent="claude", source="file", prompts=len(said), **place)
    legs = tuple(Leg(round(time.timestamp() * 1000), 10, 100, 5) for time in times)
    own = {"intent": "feature", "legs": legs} | fields
    return Run(session, Course(id=f"{id}:course", ts=session.ts, **place, **own), chained(events), {})


def store(home, runs):
    home.ledger.put([record for each in runs for record in (each.session, each.course, *each.events)])
