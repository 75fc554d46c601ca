import json

import pytest

from limbic_tui.decide.journal import undo
from limbic_tui.decide.rules import add, edit
from limbic_tui.measure.commits import commits
from limbic_tui.measure.curate import already_said, curate
from limbic_tui.model.rule import Rule
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.existing.coverage import links
from limbic_tui.propose.existing.statements import around, statements
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.oracle.fake import fake_model

CLAUDE_MD = """# Shop

The API lives in src/api/. Keep the output of
builds tidy.

- **Never** run npm. Use pnpm instead.
- No Co-Authored-By in commits.

```sh
Never run ls
```
"""


@pytest.fixture
def shop(tmp_path, monkeypatch, home):
    folder = tmp_path / "shop"
    (folder / ".git").mkdir(parents=True)
    (folder / "CLAUDE.md").write_text(CLAUDE_MD)
    monkeypatch.chdir(folder)
    for day in range(3):
        chat = Chat(cwd=folder, day=day).prompt("add a cart").command("npm install" if day else "pnpm install")
        chat.command("git commit -m 'Add a cart'" + " -m 'Co-Authored-By: Bot'" * (day == 1)).reply("Done.")
        (chat.prompt("no, never run npm, use pnpm instead") if day else chat).save()
    replay(home)
    return folder


def propose(home, text, scope="global"):
    return edit(home, None, Rule(id="", text=text, scope=scope))


def test_statements_keep_their_lines_and_skip_code():
    assert [(said.line, said.text) for said in statements(CLAUDE_MD)] == [
        (3, "The API lives in src/api/."),
        (3, "Keep the output of builds tidy."),
        (6, "Never run npm. Use pnpm instead."),
        (7, "No Co-Authored-By in commits."),
    ]


def test_curate_shows_what_is_broken_covered_contradicted_and_missing(shop, home, limbic):
    covered, contrary, new = (propose(home, t) for t in ("Use pnpm, not npm.", "Use npm, not pnpm.", "Never run sudo."))
    result = curate(home)
    worst = result.lines[0]
    assert (worst.written.place, len(worst.corrections)) == ("CLAUDE.md:6", 2)
    assert (worst.covers, worst.contradicts, worst.escalate) == ((covered.id,), (contrary.id,), "guard")
    assert [addition.rule for addition in result.additions] == [new.id]
    assert "2 of 6 times, in 2 of 3 sessions" in limbic("curate").out and (shop / "CLAUDE.md").read_text() == CLAUDE_MD


@pytest.mark.parametrize("line", ["Run `bun verify` before creating a PR.", "Never run `bun verify --fix`."])
def test_a_ban_covers_no_line_whose_check_is_about_another_step(line):
    rule, line = (Rule(id=text, text=text, check=check_from(text)) for text in ("Never use --no-verify.", line))
    assert rule.check and line.check and links([rule], [line]) == []


def test_a_covered_lesson_that_still_draws_corrections_is_escalated(shop, home):
    covered = propose(home, "Use pnpm, not npm.")
    assert curate(home, propose=True).proposed == (covered.id,)
    raised = home.rules.get(covered.id)
    assert (raised.status, raised.level, raised.check["never"]) == ("proposed", "guard", ["npm"])
    assert curate(home, propose=True).proposed == ()
    undo(home)
    assert home.rules.get(covered.id).level == "note"


def test_a_line_with_no_proposal_gets_one_of_its_own(shop, home):
    (id,) = curate(home, propose=True).proposed
    rule = home.rules.get(id)
    assert (rule.text, rule.scope, len(rule.evidence)) == ("Never run npm. Use pnpm instead.", str(shop), 2)


def test_already_said_names_the_line(shop, home):
    said = [already_said(home, Rule(id="r", text=t, scope=str(shop))) for t in ("Use pnpm, not npm.", "Be brief.")]
    assert said == ["CLAUDE.md line 6 already says so.", ""]


def test_a_named_file_from_anywhere_is_tried_on_all_history(shop, user, limbic, monkeypatch):
    monkeypatch.chdir(user)
    assert "No instruction file" in limbic("curate").out
    (user / "rules.md").write_bytes("Never run npm.\r\n".encode("utf-16"))
    assert limbic("curate", "--claude-md", "rules.md", "--json").json["lines"][0]["broken"] == 2


def test_a_model_adds_a_check_only_where_it_is_sound(shop, limbic, monkeypatch):
    def answer(item, request):
        never = "pnpm install" if "tidy" in item["sentence"] else "a && b"
        steps = {"must_fire": ["run pnpm install"], "must_pass": ["run pnpm test"]}
        return {"check": json.dumps({"kind": "command", "never": never}), **steps}

    fake_model(monkeypatch, answer)
    lines = limbic("curate", "--llm", "--json").json["lines"]
    assert sorted((line["line"], line["broken"]) for line in lines) == [(3, 1), (6, 2), (7, 1)]


def test_a_model_gets_the_opening_of_a_sentences_section_and_its_neighbours_redacted():
    filler = "- Keep it tidy.\n" * 60
    text = (
        f"# One\nElsewhere.\n## Two\nOnly on the server.\n{filler}- Never patch it. Or set DB_PW=Heron4K2v.\n## Three"
    )
    [said] = [each for each in statements(text) if each.text == "Never patch it."]
    near = around(text.splitlines(), said)
    assert near.startswith("Only on the server.") and len(near) < 1000
    assert near.endswith("Never patch it. Or set DB_PW=[redacted].")


def test_commits_uses_rules_and_instruction_files(shop, home, limbic):
    rule = add(home, "Use conventional commits")
    result = commits(home)
    assert (result.commits, result.broken) == (3, 3)
    assert {(tally.rule, tally.broken) for tally in result.rules} == {(rule.id, 3), ("CLAUDE.md:7", 1)}
    assert "Co-Authored-By: Bot" in limbic("commits").out


def test_commits_with_no_rule_says_how_to_get_one(limbic):
    assert "limbic add" in limbic("commits").out
