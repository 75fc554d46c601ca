import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.propose.mining.wording import USABLE, asks_whether, instruction
from limbic_tui.text.clauses import clauses
from limbic_tui.text.stance import contrary, stance


def worded(text):
    found = instruction(text)
    return found.text if found and found.quality >= USABLE else None


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("no, use pnpm, not npm", "Use pnpm, not npm."),
        ("No! pnpm, not npm", "Use pnpm, not npm."),
        ("stop wrapping errors in strings please", "Do not wrap errors in strings."),
        ("why did you edit the lockfile?", "Do not edit the lockfile."),
        ("why didn't you use the staging bucket?", "Use the staging bucket."),
        ("you forgot to regenerate the schema again", "Regenerate the schema."),
        ("can we not log request bodies?", "Do not log request bodies."),
        ("I told you to put fixtures in @spec/data", "Put fixtures in @spec/data."),
        ("why aren't we using builders for these cases?", "Use builders."),
        ("we use ruff for imports", "Use ruff for imports."),
        ("poetry is long gone, use uv", "Use uv."),
        ("schema changes go in db/next/", "schema changes go in db/next/."),
        ("不对，不要用 npm，用 pnpm", "不要用 npm，用 pnpm。"),
        ("いや、ログは必ず構造化して", "ログは必ず構造化して。"),
        ("from now on, write summaries in French", "Write summaries in French."),
        ("in this project we never use default exports", "Never use default exports."),
        ("别用 pip，这个项目用 uv", "别用 pip，这个项目用 uv。"),
        ("gh コマンドを使ってください", "gh コマンドを使ってください。"),
        ("nunca uses pip en este repo", "Nunca uses pip en este repo."),
    ],
)
def test_a_sentence_becomes_an_instruction(text, rule):
    assert worded(text) == rule


@pytest.mark.parametrize(
    "text",
    ["try again", "no, the other one", "still broken", "revert that", "don't do that", "is the cache warm?", "fix it"],
)
def test_a_grumble_is_no_instruction(text):
    assert worded(text) is None


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("never use sed -i", "Never use sed -i."),
        ("comment @bot review", "Comment @bot review."),
        ("just fmt must pass first", "just fmt must pass first."),
        ("ok, run `echo i’m done, please` first", "Run `echo i’m done, please` first."),
        ("always stage with git add .", "Always stage with git add ."),
        ("no-verify must never be passed", "no-verify must never be passed."),
        ("can you run just fmt, then commit?", "Run just fmt, then commit."),
    ],
)
def test_commands_flags_and_names_stay_as_typed(text, rule):
    assert worded(text) == rule


@pytest.mark.parametrize(
    ("text", "open_question"),
    [
        ("should we add a benchmark?", True),
        ("ok, do we need to bump the schema", True),
        ("is it worth caching the quotes?", True),
        ("can you add a benchmark?", False),
        ("shouldn't we add a benchmark?", False),
        ("we should add a benchmark", False),
        ("did you run the tests?", False),
    ],
)
def test_a_question_of_whether_is_told_from_a_polite_order(text, open_question):
    assert asks_whether(text) == open_question


@given(
    st.lists(st.sampled_from(["no", "stop", "why did you", "s", "ing", "`", ",", "?", "不要", "use"]) | st.text()).map(
        " ".join
    )
)
def test_any_text_gives_a_sentence_or_nothing(text):
    for part in clauses(text):
        found = instruction(part.text)
        assert found is None or (found.text.strip() and 0 <= found.quality <= 1)


@pytest.mark.parametrize(
    ("one", "other", "opposed"),
    [
        ("Use tabs, not spaces.", "use spaces instead of tabs", True),
        ("Never squash commits.", "Always squash commits.", True),
        ("npmではなくpnpmを使って", "Use npm.", True),
        ("Use tabs, not spaces.", "don't use spaces", False),
        ("Do not edit the lockfile.", "Edit the changelog with each release.", False),
    ],
)
def test_opposite_sentences_are_told_apart(one, other, opposed):
    assert contrary(stance(one), stance(other)) == contrary(stance(other), stance(one)) == opposed
