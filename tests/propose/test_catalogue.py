import pytest

from limbic_tui.checks.language import problems
from limbic_tui.checks.samples import flaw
from limbic_tui.text.catalogue import families, parse_cue
from limbic_tui.text.clauses import lexicon
from limbic_tui.text.remarks import remark
from tests.propose.said import said

WORDS = lexicon().moods | lexicon().topics


@pytest.mark.parametrize("name", families())
def test_a_family_is_well_formed(name):
    family = families()[name]
    cues = [parse_cue(family, written) for written in family.cues]
    used = {word for cue in cues for part in cue.wanted + cue.barred for choice in part for word in choice}
    assert {word.removeprefix("step:").removeprefix("then:") for word in used} <= WORDS | {"short", "question"}
    assert all(cue.wanted[0][0] <= WORDS for cue in cues)
    assert set(family.against) <= families().keys()
    assert family.check is None or not (problems(family.check) or flaw(family.check))


@pytest.mark.parametrize(
    ("name", "prompts"),
    [
        (
            "run-tests",
            [
                "did you run the tests?",
                "你跑测试了吗",
                "テストを実行してない",
                "테스트 돌려봤어?",
                "olvidaste ejecutar las pruebas",
            ],
        ),
        (
            "no-unasked-commit",
            ["don't commit yet", "不要擅自提交", "勝手にコミットしないで", "커밋하지 마", "не делай коммит"],
        ),
        ("update-docs", ["update the README too", "文档也要更新", "ドキュメントも更新して", "atualize a documentação"]),
        ("no-new-tests", ["don't write tests for scripts"]),
    ],
)
def test_a_family_is_known_in_several_languages(name, prompts):
    assert [remark(said(prompt)).families for prompt in prompts] == [{name}] * len(prompts)
