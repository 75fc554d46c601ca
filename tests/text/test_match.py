import numpy as np
import pytest
from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.deliver.settings import change_setting
from limbic_tui.dream.local import dream
from limbic_tui.memory import meaning
from limbic_tui.memory.hook_index import PROMPT_VECTORS
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.text.match import repeats
from limbic_tui.upkeep.forget import forget
from tests.propose.said import keep, said


@pytest.mark.parametrize(
    ("rule", "prompt", "repeat"),
    [
        ("Always commit with no signature.", "remove the signature from the commit", True),
        ("Always commit with no signature.", "you forgot the co-author line in the commit", False),
        ("Never push with no tests.", "you pushed with no tests again", True),
        ("Never push with no tests.", "don't push", False),
        ("Add tests for every change.", "you shipped this with no tests again", True),
        ("Add tests for every change.", "do it with no tests", False),
        ("Never run `make audit`.", "make it part of the audit", False),
        ("Never run `make audit`.", "why did you run make audit?", True),
        ("Always commit after each change.", "you forgot the conventional commit prefix again", False),
    ],
)
def test_a_prompt_repeats_a_rule_only_if_it_takes_its_side(rule, prompt, repeat):
    assert bool(repeats([Rule(id="r", text=rule, scope=GLOBAL)], [said(prompt)])["r"]) == repeat


def in_force(home, text):
    rule = rules.add(home, text)
    home.rules.write(replace(rule, decided="2026-01-01T00:00:00.000Z"))
    return rule.id


def test_embeddings_find_a_miss_in_other_words_but_not_its_opposite(home, monkeypatch):
    embedded = []

    def embed(texts):
        embedded.extend(texts)
        return np.array([[0, 1] if "footer" in text else [1, 0] for text in texts], np.float32)

    monkeypatch.setattr(meaning, "embedder", lambda home, kind: embed)
    id = in_force(home, "Store money in cents, not floats.")
    prompts = ("prices are whole numbers here", "use floats, not cents", "the footer is crooked")
    first, *_ = keep(home, *map(said, prompts))
    assert (dream(home).misses, embedded) == ({}, [])
    change_setting(home, "semantic", "onnx")
    assert dream(home).misses == dream(home).misses == {id: 1}
    assert embedded.count(first.text) == 1
    forget(home, first.id)
    assert not (home.path / PROMPT_VECTORS).exists()


def test_dream_goes_by_words_when_the_model_is_missing(home):
    id = in_force(home, "Use pnpm, not npm.")
    keep(home, said("no, use pnpm, not npm"))
    change_setting(home, "semantic", "onnx")
    assert dream(home).misses == {id: 1}
