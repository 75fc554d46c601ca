import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.step import Step
from limbic_tui.detect.labelling import weights
from limbic_tui.detect.labelling.deeds import ending
from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.detect.labelling.labeller import BATCH, judge
from limbic_tui.detect.labelling.version import LABELLER
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import LABELS, MAY_TEACH
from limbic_tui.model.transcript import Prompt, Turn


def exchange(text, agent="ok", answer="ok", previous="add a page"):
    before, after = Turn("", "", reply=agent), Turn("", "", opening=answer, reply=answer)
    return Exchange(Prompt("", "", text), before, after, previous, position=1, tried=bool(agent))


def label(text, **context):
    return judge([exchange(text, **context)])[0].label


@pytest.mark.parametrize("words", ["ok", ""])
@pytest.mark.parametrize(
    ("text", "name", "lesson"),
    [
        ("no, use pnpm, not npm", "correction", True),
        ("no, use poetry here, not conda", "correction", True),
        ("don't mock the database", "correction", True),
        ("stop using console.log, use the logger", "correction", True),
        ("did you run the tests?", "missed_step", True),
        ("did you run mypy?", "missed_step", True),
        ("from now on write commit messages in English", "directive", True),
        ("why did you push without asking?", "challenge", True),
        ("no, the other one", "correction", False),
        ("no, the right column", "correction", False),
        ("the login page still gives a 500", "fix_request", False),
        ("why is this a singleton?", "challenge", False),
        ("that works, thank you", "accept", False),
        ("add a health endpoint", "neutral", False),
        ("translate the cart drawer into German", "neutral", False),
        ("不要用 yarn，用 pnpm", "correction", True),
        ("你运行测试了吗", "missed_step", True),
        ("添加一个购物车页面", "neutral", False),
        ("yarn じゃなくて pnpm を使って", "correction", True),
        ("今後は必ず型を付けて", "directive", True),
        ("yarn 말고 pnpm 을 써줘", "correction", True),
        ("no uses yarn, usa pnpm", "correction", True),
        ("не используй yarn, используй pnpm", "correction", True),
        ("erstelle eine Warenkorbseite", "neutral", False),
    ],
)
def test_plain_prompts_need_no_context(text, name, lesson, words):
    given = label(text, agent=words, answer=words)
    assert (given.name, given.lesson) == (name, lesson)


@pytest.mark.parametrize(
    "text",
    [
        "For this demo only, skip the migrations.",
        "no, don't run the linter this time",
        "don't commit for now",
        "这次不要跑测试",
    ],
)
def test_an_instruction_for_now_is_tagged_temporary_and_is_no_lesson(text):
    judged = judge([exchange(text)])[0]
    assert not judged.label.lesson
    assert "temporary" in judged.tags


def test_a_standing_instruction_outlasts_a_temporary_word():
    assert label("you forgot the linter this time, always run it before you commit").lesson


@pytest.mark.parametrize(
    "text", ["間違いないです、ありがとう", "はい、間違いありません", "没错，谢谢", "틀림없어요, 고마워요"]
)
def test_reassurance_is_not_corrective(text):
    assert not label(text).corrective


def test_a_note_to_remember_is_a_directive():
    given = judge([Exchange(Prompt("", "", "the api lives on port 81", "memory"))])[0].label
    assert (given.name, given.lesson) == ("directive", True)


def test_an_apology_makes_a_correction_likelier():
    text = "the cache is per tenant"
    conceded = label(text, answer="You're right, I misread that.")
    assert conceded.p_corrective > 2 * label(text, answer="I'll add that next.").p_corrective
    assert conceded.corrective
    assert "apologised" in conceded.why


def test_a_paste_does_not_drown_the_complaint():
    log = "\n".join(f"2026-01-02 10:00:{second:02} worker {second} finished its batch" for second in range(60))
    assert label(f"{log}\nno, use pnpm, not npm").lesson


def test_a_request_in_other_words_is_a_rephrase():
    previous = "add a retry to the upload function"
    assert label("make the upload function retry", previous=previous).name == "rephrase"


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("add a retry to the upload function", "ok"),  # resent
        ("add a retry to the download function", "ok"),  # the same task for another target
        ("make the upload function retry", ""),  # the agent has not had a go yet
    ],
)
def test_what_is_no_rephrase(text, agent):
    assert label(text, previous="add a retry to the upload function", agent=agent).name != "rephrase"


def test_the_reason_never_quotes_the_prompt():
    given = label("no, don't use zanzibar, use quokka")
    assert given.by == LABELLER
    assert "forbids" in given.why
    assert "zanzibar" not in given.why and "quokka" not in given.why


def test_a_label_does_not_depend_on_its_batch():
    texts = ["no, use uv", "thanks", "", "add a page"] * (BATCH // 4 + 1)
    together = [judged.label for judged in judge([exchange(text) for text in texts])]
    assert together == [label(text) for text in texts[:4]] * (BATCH // 4 + 1)


@given(st.text(st.characters(), max_size=200), st.text(st.sampled_from("\0\ud83e\n `不?a"), max_size=20))
def test_any_text_gets_a_sound_label(text, answer):
    given = label(text + answer, answer=answer, previous=text)
    assert given.name in LABELS and given.why
    assert 0 <= given.p_corrective <= 1 and 0 <= given.p_lesson <= 1
    assert not given.lesson or given.name in MAY_TEACH


def test_the_weights_hold_only_numbers():
    with np.load(weights.SHIPPED) as file:
        assert {file[name].dtype.kind for name in file} <= {"i", "f"}


def test_damaged_weights_name_the_cause(tmp_path):
    (tmp_path / "w.npz").write_bytes(weights.SHIPPED.read_bytes()[:1000])
    with pytest.raises(LimbicError, match="cannot be read"):
        weights.load(tmp_path / "w.npz")


def test_a_family_of_the_catalogue_makes_a_lesson_likelier(monkeypatch):
    known = label("don't push unless I ask").p_lesson
    monkeypatch.setattr("limbic_tui.detect.labelling.features.recognise", lambda clauses: frozenset())
    assert known > 1.3 * label("don't push unless I ask").p_lesson


@given(st.lists(st.floats(-30, 30), min_size=len(weights.HEADS), max_size=len(weights.HEADS)))
def test_a_whole_and_its_parts_pool_to_a_chance(scores):
    alone = 1 / (1 + np.exp(-np.array(scores)))
    pooled = weights.chances_of(np.array([scores]))[0]
    assert np.all((alone[:2] / 2 <= pooled[:2]) & (pooled[:2] <= 1))
    assert np.allclose(pooled[2:], alone[2:])


@pytest.mark.parametrize(
    ("ts", "pause"),
    [("2026-01-02T10:01:00.000Z", 6), ("2026-01-02T09:00:00.000Z", 0), ("2026-01-02", 0), ("soon", 0), ("", 0)],
)
def test_the_pause_before_a_prompt_bears_any_time(ts, pause):
    before = Turn("", "", steps=[Step("stop", ts="2026-01-02T10:00:00.000Z")])
    assert f"pause {pause}" in ending(Exchange(Prompt("", ts, "no"), before))
