import pytest

from limbic_tui.checks.language import problems
from limbic_tui.checks.samples import flaw
from limbic_tui.propose.mining.templates import Habits, filled
from limbic_tui.text.catalogue import families, parse_cue
from limbic_tui.text.clauses import lexicon
from limbic_tui.text.remarks import remark
from tests.propose.said import said, session

WORDS = lexicon().moods | lexicon().topics


@pytest.mark.parametrize("name", families())
def test_a_family_is_well_formed(name):
    family = families()[name]
    cues = [parse_cue(family, written) for written in family.cues]
    used = {word for cue in cues for part in cue.wanted + cue.barred for choice in part for word in choice}
    assert {word.removeprefix("step:").removeprefix("then:") for word in used} <= WORDS | {"short", "question"}
    assert all(cue.wanted[0][0] <= WORDS for cue in cues)
    assert set(family.against) <= families().keys()
    named = [said("日本語で答えて, use the tidy-up skill and run make check")] * 2
    text, check = filled(family, named, Habits([session("s", commands={"make check": 1})]))
    assert "{" not in text
    assert check is None or not (problems(check) or flaw(check))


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


def test_the_command_that_the_person_named_beats_the_commonest():
    habits = Habits(session(f"s{n}", commands={"go test": 9} | ({} if n else {"make test-all": 1})) for n in range(9))
    family = families()["run-tests"]
    assert "`go test`" in filled(family, [said("the tests fail")], habits)[0]
    assert "`make test-all`" in filled(family, [said("make test-all fails")], habits)[0]


def test_a_command_that_the_person_named_is_the_only_one_that_pays():
    habits = Habits(session(f"s{n}", commands={"make test-all": 1}) for n in range(2))
    family = families()["run-tests"]
    assert filled(family, [said("the tests fail")], habits)[1]["run"] == ["make test-all", "<tests>"]
    assert filled(family, [said("make test-all fails")], habits)[1]["run"] == ["make test-all"]


def test_a_card_asks_for_a_push_only_if_the_person_did():
    family = families()["commit-when-done"]
    cards = [filled(family, [said(f"did you {verb}?")], Habits([])) for verb in ("commit", "push")]
    assert [("push" in text, check["run"]) for text, check in cards] == [(False, ["git commit"]), (True, ["git push"])]


def test_a_well_known_document_gets_its_usual_capitals():
    evidence = [said("update claude.md"), said("is CLAUDE.md stale?")]
    assert "`CLAUDE.md`" in filled(families()["update-instructions"], evidence, Habits([]))[0]


def test_one_projects_command_stays_out_of_a_global_rule():
    ran = {"/a": "go test", "/b": "npm test"}
    habits = Habits(session(f"{at}{n}", at, commands={command: 1}) for at, command in ran.items() for n in range(2))
    text, check = filled(families()["run-tests"], [said("tests fail", project=at) for at in ran], habits)
    assert ("`" in text, check["run"]) == (False, ["<tests>"])
