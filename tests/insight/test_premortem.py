import random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.insight import reports
from limbic_tui.insight.course.modes import MODES, outcomes
from limbic_tui.insight.forecast import risks
from limbic_tui.insight.forecast.similar import KEPT, Similar
from limbic_tui.insight.premortem import premortem, story
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay
from tests.insight.made import changing, mending, run, store

CHAIN = ["correction", "correction"]
labels = st.lists(st.sampled_from(["neutral", "correction", "missed_step"]), max_size=3)
sessions = st.lists(st.tuples(labels, st.sampled_from([0.5, 4])), min_size=2, max_size=28)


def walked(runs, weights=None):
    return list(risks.walk(runs, risks.shipped() if weights is None else weights))


def weights_of(**named):
    return np.tile([named.get(name, 0.0) for name in risks.FEATURES], (len(MODES), 1))


@settings(max_examples=25)
@given(sessions, st.data())
def test_a_forecast_sees_nothing_that_had_not_ended(history, data):
    at = data.draw(st.integers(0, len(history) - 1))
    runs = [run(hour, said, hours=hours) for hour, (said, hours) in enumerate(history)]
    others = [
        runs[hour] if hour + hours < at else run(hour, CHAIN * 2, hours=hours, counts={"loop": 3}, intent="docs")
        for hour, (_, hours) in enumerate(history)
    ]
    one, other = walked(runs)[at], walked(others)[at]
    assert one.earlier == sum(hour + hours < at for hour, (_, hours) in enumerate(history))
    assert all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))
    assert ((one.shown > 0) & (one.shown < 1)).all()


def test_only_a_model_that_has_beaten_the_base_rate_is_shown():
    runs = [run(hour, CHAIN * (hour % 2), opening=("bug fix" if hour % 2 else "docs",)) for hour in range(40)]
    right = walked(runs, weights_of(**{"bug fix": 2, "docs": -2}))
    wrong = walked(runs, weights_of(**{"bug fix": -2, "docs": 2}))
    assert right[-1].shown[0] == right[-1].model[0] > 0.8
    assert right[15].shown[0] == right[15].base[0]  # it had not been scored often enough yet
    assert all(forecast.shown[0] == forecast.base[0] for forecast in wrong)


def test_a_model_with_no_skill_is_seldom_ever_shown():
    def shown(seed):
        draw = random.Random(seed)
        runs = [run(n, CHAIN * (draw.random() < 0.3), opening=(draw.choice(["docs", "review"]),)) for n in range(80)]
        return any(forecast.trusted[0] for forecast in walked(runs, weights_of(base=1, docs=0.3, review=-0.3)))

    assert sum(map(shown, range(20))) <= 1


def test_a_task_draws_on_the_earlier_ones_that_were_worded_like_it():
    similar = Similar(1)
    for number in range(KEPT + 30):
        similar.add(("please redo the checkout page", "please bump versions")[number % 2], np.array([1 - number % 2]))
    rough, smooth, new = (similar.shift(text)[0] for text in ("checkout again", "bump it", "something else"))
    assert rough > 0.4 and smooth < -0.4 and new == 0


def test_the_output_says_when_the_task_makes_no_difference(home, limbic):
    store(home, [run(hour) for hour in range(12)])
    small, large = (limbic("premortem", task).out for task in ("fix typo", "rewrite everything in Rust"))
    assert small == large and "the same for any task" in " ".join(small.split())
    store(home, [run(hour) for hour in range(12, 120)])
    text = limbic("premortem", "fix typo").out
    assert "<1%" in text and " 0%" not in text


def test_in_an_empty_home_replay_last_does_not_recommend_itself(limbic):
    failed = limbic("replay", "last")
    assert failed.code == 1 and "no session yet" in failed.err and "replay last" not in failed.err


def test_each_of_a_dozen_risks_has_its_sessions_a_sign_and_a_prevention(home):
    runs = [run(hour, CHAIN * (hour < 4)) for hour in range(12)]
    store(home, runs)
    found = premortem(home, "add a wish list")
    chain = next(risk for risk in found.risks if risk.mode == "correction chain")
    assert (chain.part, chain.whole, chain.basis, chain.chance) == (4, 12, "base rate", chain.base_rate)
    assert chain.sessions == tuple(each.id for each in runs[:4])
    assert len(found.risks) >= 12 and all(risk.sign and risk.prevention for risk in found.risks)


def test_a_session_stands_beside_the_forecast_from_those_before_it(home, limbic):
    runs = [run(hour, CHAIN * (hour >= 11)) for hour in range(20)]
    store(home, runs)
    told = story(home, runs[11].id)
    chain = next(risk for risk in told.predicted.risks if risk.mode == "correction chain")
    assert (chain.part, chain.whole, chain.happened) == (0, 11, True)
    assert (told.turned.kind, told.turned.ts) == ("chain", runs[11].events[1].ts)
    assert "Too little history" in story(home, runs[3].id).predicted.note
    assert "Turned" in limbic("replay", runs[11].id).out


def test_replay_of_a_session_reads_it_first_and_names_a_wrong_id(limbic):
    mending(0).save()
    assert "`test_totals` failed, and passed after an edit of `tax/rates.py`" in limbic("replay", "last").out
    missing = limbic("replay", "no-such-session")
    assert missing.code == 1 and "no-such-session" in missing.err
    assert limbic("replay", "last", "--llm").code == 2
    assert limbic("premortem", " ").code == 1


def test_modes_follow_a_relabel(home):
    chat = changing(0, "cart.py").reply("Done.").prompt("the total is still off")
    chat.save()
    replay(home)

    def happened(label):
        relabel(home, chat.prompt_ids[1], label, lesson=False)
        return {mode.name for mode, seen in zip(MODES, outcomes(reports.runs(home)[0]), strict=True) if seen}

    assert happened("neutral") == {"untested edits"}
    assert happened("fix_request") == {"untested edits", "correction", "false done"}
