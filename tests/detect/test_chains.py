from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from limbic_tui.detect.chains import chained
from limbic_tui.detect.scores import WINDOW, session_scores
from limbic_tui.model.event import Event, Label

NAMES = {"c": "correction", "r": "rephrase", "m": "missed_step", "n": "neutral", "x": "not_typed"}


def session(codes, number=0):
    """`i` is an interrupt."""
    return chained(
        Event(
            id=f"{number}-{order}",
            ts=f"{number:04}",
            session=str(number),
            order=order,
            kind="prompt" if code in NAMES else "interrupt",
            local=Label(NAMES[code]) if code in NAMES else None,
        )
        for order, code in enumerate(codes)
    )


def history(*sessions):
    return [event for number, codes in enumerate(sessions) for event in session(codes, number)]


def test_surprise_grows_along_a_chain():
    assert [event.surprise for event in session("ncixrcmc")] == [0, 0.5, 0, 0, 0.75, 0.875, 0, 0.5]


def test_the_persons_label_splits_a_chain():
    events = session("ccc")
    events[1] = replace(events[1], person=Label("neutral"))
    assert [event.chain for event in chained(events)] == [1, 0, 1]


@given(st.text("crmnxi", max_size=24), st.randoms())
def test_chains_are_the_runs_of_corrective_prompts(codes, random):
    events = [replace(event, chain=0) for event in session(codes)]
    random.shuffle(events)
    runs = codes.replace("x", "").replace("i", "").replace("m", " ").replace("n", " ").split()
    assert [e.chain for e in chained(events) if e.chain] == [n + 1 for run in runs for n in range(len(run))]


def test_a_session_is_scored_against_those_before_it():
    scores = session_scores(history(*["nnnnnnnnnc"] * 3, "nccccn", "nnnnnnnnnc", "n" * 200))
    assert [score.verdict for score in scores.values()] == [
        "no baseline", "no baseline", "usual", "rough", "usual", "smooth"
    ]  # fmt: skip
    rough = scores["3"]
    assert (rough.prompts, rough.corrective, rough.baseline) == (6, 4, 0.05)


def test_the_baseline_rolls():
    scores = session_scores(history("cccc", *["n"] * WINDOW, "n"))
    assert scores[str(WINDOW)].baseline > 0
    assert scores[str(WINDOW + 1)].baseline == 0
