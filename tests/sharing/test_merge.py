import gzip
import itertools
import json
import os
import shutil
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from limbic_tui.core.repo import slug
from limbic_tui.decide import rules, team
from limbic_tui.decide.journal import undo
from limbic_tui.dream.local import dream
from limbic_tui.history.events import events
from limbic_tui.history.projects import projects
from limbic_tui.history.stops import mark_wrong
from limbic_tui.hook.run import handle
from limbic_tui.measure.efficacy import efficacy
from limbic_tui.memory.retain import retain
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Stop
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Quote
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay
from limbic_tui.sharing.merge import merge
from limbic_tui.sharing.pack import pack
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget
from limbic_tui.upkeep.opening import opened
from tests.builders import FIRST_DAY, Chat, write_rows


class Machine:
    """A home, and a clone of one repository at a path of its own."""

    def __init__(self, root, name):
        self.folder, self.file = root / name / "code" / f"shop-{name}", root / f"{name}.limbic"
        subprocess.run(["git", "clone", "-q", root / "origin", self.folder], check=True)
        self.home = Home({**os.environ, "LIMBIC_HOME": str(root / name / "home")})

    def work(self, number):
        """A session through the real hook and replay, in which the agent uses npm only when it was not told."""
        chat = Chat(f"session-{number}", self.folder, day=number)
        start = {"hook_event_name": "SessionStart", "source": "startup", "session_id": chat.id, "cwd": chat.cwd}
        draw = 0.0 if number % 2 else 0.99
        told = handle(start, str(self.home.path), env=self.home.env, now=chat.now.timestamp(), draw=lambda *_: draw)
        chat.prompt(f"add package {number}").command("pnpm add x" if told else "npm install x").reply("Added.")
        replay(self.home, transcript=chat.save())
        return chat

    def packed(self):
        pack(self.home, self.file)
        return self.file

    def state(self):
        verdicts = [
            (r.verdict, r.given.sessions, r.given.missed, r.held.sessions, r.held.missed)
            for r in efficacy(self.home).rules
        ]
        held = sorted((rule.text, rule.status, rule.level) for rule in self.home.rules.all())
        return verdicts, held, [(e.id, e.label, e.chain) for e in events(self.home)], len(projects(self.home))


@pytest.fixture
def machine(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path / "origin"], check=True)
    subprocess.run(["git", "-C", tmp_path / "origin", "commit", "-q", "--allow-empty", "-m", "start"], check=True)

    def make(name):
        made = Machine(tmp_path, name)
        made.rule = rules.add(made.home, "Never run `npm`; use `pnpm`", str(made.folder), holdout=0.5)
        return made

    return make


def test_a_merged_pair_gives_the_verdicts_of_one_home_that_saw_it_all(machine):
    a, b, whole = machine("a"), machine("b"), machine("whole")
    for number in range(28):
        (a if number % 4 < 2 else b).work(number)
        whole.work(number)
    assert whole.state()[0] == [("graduate", 14, 0, 14, 14)] != a.state()[0]
    first, second = a.packed(), b.packed()
    merge(a.home, second)
    merge(b.home, first)
    assert a.state() == b.state() == whole.state()
    assert merge(a.home, second).records == merge(a.home, b.packed()).records == {}


def test_order_and_repeats_do_not_matter(machine, tmp_path):
    a, b, c = machine("a"), machine("b"), machine("c")
    chats = [one.work(number) for number, one in enumerate((a, b, c, a))]
    merge(b.home, a.packed())
    relabel(a.home, chats[0].prompt_ids[0], "challenge")
    relabel(b.home, chats[0].prompt_ids[0], "correction")
    forget(b.home, chats[3].id)
    rules.add(c.home, "Be brief.")
    rules.reject(c.home, c.rule.id)
    packs, states = [one.packed() for one in (a, b, c)], []
    for order in itertools.permutations(packs):
        shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
        fresh = Machine(tmp_path, "fresh")
        for file in (*order, order[0]):
            merge(fresh.home, file)
        states.append(fresh.state())
    assert states == [states[0]] * 6
    assert [status for _, status, _ in states[0][1]] == ["accepted", "retired"]
    assert [label for _, label, _ in states[0][2]] == ["correction", "neutral", "neutral"]


def test_an_old_pack_does_not_reverse_a_later_decision(machine):
    a, b = machine("a"), machine("b")
    merge(a.home, b.packed())
    rules.reject(a.home, a.rule.id)
    assert merge(a.home, b.file).rules == []
    assert merge(b.home, a.packed()).rules == [b.rule.id]
    undo(b.home)
    assert b.home.rules.get(b.rule.id).status == "accepted"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-9],
        lambda data: b"not a pack",
        lambda data: gzip.compress(json.dumps(json.loads(gzip.decompress(data)) | {"version": 9}).encode()),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"id":"never', b'"id":"../never')),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"prompts":1', b'"prompts":"x"')),
    ],
)
def test_a_bad_pack_changes_nothing(machine, home, spoil):
    a = machine("a")
    a.work(0)
    a.file.write_bytes(spoil(a.packed().read_bytes()))
    with pytest.raises(LimbicError, match=r"a\.limbic"):
        merge(home, a.file)
    assert not home.path.exists()


class Clock:
    """One for all machines, so that of two decisions one is the later."""

    def __init__(self):
        self.ticks = itertools.count()

    def __call__(self):
        return FIRST_DAY + timedelta(days=100, seconds=next(self.ticks))


def homes(root, names="ab"):
    clock = Clock()
    return [Home({**os.environ, "LIMBIC_HOME": str(root / name)}, clock) for name in names]


def packed(home):
    file = Path(tempfile.mkdtemp(dir=home.path.parent), "home.limbic")
    pack(home, file)
    return file


def exchange(a, b):
    first, second = packed(a), packed(b)
    merge(a, second)
    merge(b, first)


def held(home):
    return sorted((rule.text, rule.status, rule.scope, sorted(rule.evidence_ids)) for rule in home.rules.all())


def said(home):
    return sorted((rule.text, rule.status) for rule in home.rules.all())


SENTENCES = ("Answer in English.", "Answer in German.", "Be brief.")
VERBS = ("add", "add", "reword", "reword", "accept", "reject", "cite", "forget", "forget project", "pack", "merge")


def act(home, verb, n, packs):
    mine = sorted(home.rules.all(), key=lambda rule: rule.id)
    rule, event = mine[n % len(mine)] if mine else None, f"event-{n % 2}"
    if verb == "add":
        rules.add(home, SENTENCES[n % 3], str(home.path.parent / "shop") if n > 2 else None)
    elif verb == "reword" and rule:
        rules.edit(home, rule, replace(rule, text=SENTENCES[n % 3]))
    elif verb in ("accept", "reject") and rule:
        rules.accept(home, rule, conflict="keep") if verb == "accept" else rules.reject(home, rule)
    elif verb == "cite" and rule and event in {each.id for each in events(home)}:
        home.rules.write(replace(rule, evidence=(Quote(event, "2026-03-02", "no"),)))
    elif verb == "forget" and event in {each.id for each in events(home)}:
        forget(home, event)
    elif verb == "forget project" and n == 0:
        forget(home, str(home.path.parent / "shop"), "project")
    elif verb == "pack":
        packs.append(packed(home))
    elif verb == "merge" and packs:
        merge(home, packs[n % len(packs)])


@settings(max_examples=int(os.environ.get("LIMBIC_TEST_EXAMPLES", "15")))
@given(st.randoms(use_true_random=True))
def test_any_order_of_merges_and_any_repeats_give_one_result(tmp_path, random):
    root = Path(tempfile.mkdtemp(dir=tmp_path))
    (root / "shop").mkdir()
    a, b, *fresh = homes(root, "abxy")
    packs = []
    for home in (a, b):
        home.ledger.put(Event(id=f"event-{n}", ts="2026-03-02T09:00:00.000Z", session="s", text="no") for n in (0, 1))
    for _ in range(16):
        act(random.choice((a, b)), random.choice(VERBS), random.randrange(5), packs)
    packs += [packed(a), packed(b)]
    for home in (a, b, *fresh):
        for file in random.sample([*packs, random.choice(packs)], len(packs) + 1):
            merge(home, file)
    results = [(held(home), [event.id for event in events(home)]) for home in (a, b, *fresh)]
    assert results == [results[0]] * 4


def test_rules_that_are_only_named_alike_stay_two(tmp_path):
    a, b = homes(tmp_path)
    for home, name, text in ((a, "style-1", "Use tabs."), (b, "style-2", "Be brief."), (b, "style-1", "Use uv.")):
        home.rules.folder.mkdir(parents=True, exist_ok=True)
        home.rules.path(name).write_text(f"---\nstatus: accepted\n---\n{text}\n")
    exchange(a, b)
    assert said(a) == said(b) == [("Be brief.", "accepted"), ("Use tabs.", "accepted"), ("Use uv.", "accepted")]


def test_a_rewording_is_the_same_rule_and_its_old_words_can_be_another(tmp_path):
    a, b = homes(tmp_path)
    rules.add(a, "Answer in English.")
    rule = rules.add(b, "Answer in English.")
    rules.edit(b, rule, replace(rule, text="Answer in German."))
    merge(a, packed(b))
    assert said(a) == [("Answer in German.", "accepted")]
    rules.add(a, "Answer in English.")
    exchange(a, b)
    assert said(a) == said(b) == [("Answer in English.", "accepted"), ("Answer in German.", "accepted")]


def test_an_edit_by_hand_travels(tmp_path):
    a, b = homes(tmp_path)
    file = a.rules.path(rules.add(a, "Be brief.").id)
    merge(b, packed(a))
    file.write_text(file.read_text().replace("Be brief.", "Be terse."))
    exchange(a, b)
    assert said(a) == said(b) == [("Be terse.", "accepted")]


def test_what_limbic_writes_into_a_file_is_no_decision(tmp_path, machine):
    a, b = homes(tmp_path, ("one", "two"))
    folder = machine("clone").folder
    (folder / ".limbic/rules").mkdir(parents=True)
    (folder / ".limbic/rules/tabs.md").write_text("---\nlevel: note\n---\nUse tabs.")
    for home in (a, b):
        home.rules.folder.mkdir(parents=True)
        home.rules.path("old").write_text("---\nstatus: accepted\nsignature: x\n---\nHide names.\n")
    team.receive(opened(a), str(folder))
    rules.accept(a, a.rules.all()[0].id)
    rules.reject(a, "old")
    brief = rules.add(a, "Be brief.")
    rules.reject(b, rules.add(opened(b), "Be brief."))
    team.share(a, brief, str(folder))
    team.receive(b, str(folder))
    exchange(a, b)
    assert said(a) == said(b) == [("Be brief.", "retired"), ("Hide names.", "retired"), ("Use tabs.", "accepted")]


def lesson(home, day):
    chat = Chat(day=day).prompt("add dates").command("npm i dayjs").reply("Added.").prompt("no, use pnpm, not npm")
    replay(home, transcript=chat.reply("Sorry.").save())
    return chat


def test_a_retired_rule_stays_out_once_its_evidence_is_forgotten(tmp_path):
    a, b = homes(tmp_path)
    chats = [lesson(a, day) for day in (0, 1)]
    dream(a)
    rule = rules.accept(a, a.rules.all()[0].id)
    merge(b, packed(a))
    rules.reject(a, rule.id)
    for chat in chats:
        forget(a, chat.id)
    exchange(a, b)
    assert said(a) == said(b) == []


def test_a_lesson_that_both_machines_found_is_proposed_once(tmp_path):
    a, b = homes(tmp_path)
    for day, home in enumerate((a, a, b, b)):
        lesson(home, day)
        dream(home)
    exchange(a, b)
    assert held(a) == held(b) and [len(rule.evidence) for rule in a.rules.all()] == [4]


def test_a_merge_says_what_left_and_what_clashes(home, limbic, tmp_path):
    [other] = homes(tmp_path, ["other"])
    other.now = home.now
    limbic("add", "Be brief.")
    limbic("add", "Always use semicolons.")
    rules.reject(other, rules.add(other, "Be brief."))
    rules.add(other, "Never use semicolons.")
    ran = limbic("merge", packed(other))
    assert "No longer in force: be-brief" in ran.out and "contradict" in ran.err
    assert "no folder" in limbic("pack", tmp_path / "nope" / "x").err


@pytest.mark.parametrize("forgetter", [None, "copy", "transcript"])
@pytest.mark.parametrize("source", ["node", "list"])
def test_a_prompt_and_its_context_free_copy_are_one(tmp_path, user, source, forgetter):
    a, b = homes(tmp_path)
    chat = Chat().prompt("no, the client is Initech").reply("Sorry.")
    if source == "node":
        row = {"project": slug(chat.cwd), "sessionId": chat.id, "label": "correction", "ts": chat.rows[0]["timestamp"]}
        write_rows(a.path / "ledger.jsonl", [row | {"text": "no, the client is Initech"}])
        opened(a)
    else:
        when = FIRST_DAY.fromisoformat(chat.rows[0]["timestamp"]).timestamp() * 1000 - 300
        row = {"display": "no, the client is Initech", "timestamp": when, "project": chat.cwd}
        write_rows(user / ".claude" / "history.jsonl", [row])
        replay(a)
    replay(b, transcript=chat.save())
    relabel(a, events(a)[0].id, "challenge")
    old = packed(a), packed(b)
    if home := {"copy": a, "transcript": b}.get(forgetter):
        forget(home, events(home)[0].id)
    exchange(a, b)
    replay(a, transcript=chat.save())
    for home in (a, b):
        for file in old:
            merge(home, file)
        assert [(e.id, e.label) for e in events(home)] == ([] if forgetter else [(chat.prompt_ids[0], "challenge")])


def test_a_fact_retained_on_two_machines_is_one(machine):
    a, b = machine("a"), machine("b")
    for one in (a, b):
        retain(one.home, "Invoices are rounded half up.", str(one.folder))
    exchange(a.home, b.home)
    assert [len(one.home.ledger.all(Memory)) for one in (a, b)] == [1, 1]


def test_the_later_word_on_a_wrong_stop_stands(tmp_path):
    a, b = homes(tmp_path)
    a.ledger.put([Stop(id="stop", ts=a.stamp(), rule="r", revision="1", action="deny")])
    for wrong in (True, False):
        mark_wrong(a, "stop", wrong)
        exchange(a, b)
        assert [home.ledger.all(Stop)[0].wrong for home in (a, b)] == [wrong, wrong]


def edited_apart(root, ours, theirs):
    """Two homes with one guard, which each has then edited, `b` later."""
    a, b = homes(root)
    rule = rules.add(a, "Never run `npm`; use `pnpm`", level="guard")
    merge(b, packed(a))
    for home, changes in ((a, ours), (b, theirs)):
        rules.edit(home, rule, replace(rule, **changes))
    return a, b


def test_edits_of_different_parts_both_stand(tmp_path):
    a, b = edited_apart(tmp_path, {"notes": "Asked for by Ana."}, {"level": "remind"})
    assert merge(a, packed(b)).lost == merge(b, packed(a)).lost == []
    assert [(rule.notes, rule.level) for rule in (*a.rules.all(), *b.rules.all())] == [
        ("Asked for by Ana.", "remind")
    ] * 2


def test_an_edit_that_gives_way_is_printed(tmp_path, limbic, monkeypatch):
    a, b = edited_apart(tmp_path, {"notes": "Asked for by Ana."}, {"notes": "See the wiki."})
    monkeypatch.setenv("LIMBIC_HOME", str(a.path))
    assert 'the notes of never-run-npm-use-pnpm here, "Asked for by Ana."' in limbic("merge", packed(b)).out
    assert a.rules.all()[0].notes == "See the wiki."
    assert limbic("merge", packed(b), "--json").json["not_kept"] == []


def test_a_guard_stays_one_when_its_sentence_is_added_later_elsewhere(tmp_path):
    a, b = homes(tmp_path)
    rules.add(a, "Never run `npm`; use `pnpm`", level="guard")
    rules.add(b, "Never run `npm`; use `pnpm`")
    exchange(a, b)
    assert [rule.level for rule in (*a.rules.all(), *b.rules.all())] == ["guard", "guard"]


def test_a_pack_of_format_1_dates_the_whole_rule(tmp_path):
    a, b = edited_apart(tmp_path, {"notes": "Asked for by Ana."}, {"level": "remind"})
    data = json.loads(gzip.decompress((file := packed(b)).read_bytes()))
    for rule in data["rules"]:
        del rule["edits"]
    file.write_bytes(gzip.compress(json.dumps(data | {"version": 1}).encode()))
    assert {lost.part: lost.value for lost in merge(a, file).lost} == {"level": "guard", "notes": "Asked for by Ana."}
    assert a.rules.all()[0].level == "remind"
