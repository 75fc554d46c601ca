import json
import subprocess

import pytest

from limbic_tui.decide.rules import add
from limbic_tui.measure.review import review
from limbic_tui.model.rule import Rule
from limbic_tui.store import team
from tests.builders import Chat
from tests.oracle.fake import fake_model


def git(*words):
    subprocess.run(["git", *words], check=True, capture_output=True)


@pytest.fixture
def repo(tmp_path, monkeypatch):
    folder = tmp_path / "shop"
    (folder / "src").mkdir(parents=True)
    (folder / "gen").mkdir()
    monkeypatch.chdir(folder)
    git("init", "-b", "main")
    (folder / "src/a.js").write_text("console.log('old')\nlet a\n")
    (folder / "gen/api.js").write_text("one\n")
    git("add", ".")
    git("commit", "-m", "Start")
    return folder


def places(result):
    return [(finding.file, finding.line) for finding in result.findings]


def test_only_added_lines_are_found_with_file_and_line(repo, limbic):
    limbic("add", "No console.log in src/")
    assert limbic("review").code == 0
    (repo / "src/a.js").write_text("  console.log('old')\nlet a\n++ b/x\nconsole.log(a)\n")
    ran = limbic("review")
    assert ran.code == 1 and "src/a.js:4: console.log(a)" in ran.out and "1 finding in 1 file" in ran.out
    assert json.loads(limbic("review", "--json").out)["findings"][0]["line"] == 4


def test_staged_takes_the_index_and_the_default_takes_new_files_too(repo, home, monkeypatch):
    for text in ("No console.log in src/", "Do not edit `gen/`", "Never commit .env"):
        add(home, text)
    git("config", "diff.noprefix", "true")
    for name in ('src/é "b".js', "src/c d.js", ".env"):
        (repo / name).write_text("x\r\nconsole.log(1)\r\n")
    git("rm", "gen/api.js")
    git("add", ".")
    (repo / "src/new.js").write_text("console.log(2)")
    monkeypatch.chdir(repo / "src")
    staged = [(".env", 1), ("gen/api.js", 0), ("src/c d.js", 2), ('src/é "b".js', 2)]
    assert places(review(home, staged=True)) == staged
    assert set(places(review(home))) == {*staged, ("src/new.js", 1)}


def test_a_range_takes_in_its_commit_messages(repo, home, limbic):
    add(home, "No Co-Authored-By in commits")
    git("commit", "--allow-empty", "-m", "Fix\n\nCo-Authored-By: Bot <b@example.com>")
    git("commit", "--allow-empty", "-m", "Tidy")
    assert [bool(review(home, range=span).findings) for span in ("HEAD~2..", "HEAD~2", "HEAD~1...HEAD")] == [1, 1, 0]
    (repo / "message").write_text("Fix\n# Co-Authored-By: in a comment\n")
    assert limbic("review", "--message", "message").code == 0


def test_another_projects_rule_and_a_rejected_one_find_nothing(repo, home, limbic, tmp_path):
    add(home, "Do not edit `gen/`", project=str(tmp_path / "user"))
    limbic("reject", add(home, "Never touch gen/").id)
    (repo / "gen/api.js").write_text("two\n")
    assert not review(home).findings
    add(home, "Leave gen/ alone", project=str(repo))
    assert places(review(home)) == [("gen/api.js", 1)]


def test_a_repositorys_own_rules_run_with_an_empty_home(repo, home, limbic):
    team.folder_of(repo).mkdir(parents=True)
    rule = Rule(id="no-gen", text="Leave gen alone.", check={"kind": "path", "never": "gen/"})
    (team.folder_of(repo) / "no-gen.md").write_bytes(team.file_of(rule))
    (team.folder_of(repo) / "torn.md").write_text("no header")
    (repo / "gen/api.js").write_text("two\n")
    ran = limbic("review")
    assert ran.code == 1 and "[no-gen]" in ran.out and "torn.md:1: this shared rule cannot be used" in ran.out
    git("add", ".")
    git("commit", "-m", "Share")
    assert limbic("review").code == 1
    git("rm", "-r", ".limbic")
    assert "deletes the shared rule .limbic/rules/no-gen.md" in limbic("review").err


def test_bad_input_names_its_cause(repo, limbic, user, monkeypatch):
    assert "names no commit" in limbic("review", "nowhere..HEAD").err
    assert "names no commit" in limbic("review", "--", "--output=x").err
    assert limbic("review", "--staged", "HEAD").code == 2
    monkeypatch.chdir(user)
    assert "in a git repository" in limbic("review").err
    git("init")
    assert limbic("review").code == limbic("review", "--staged").code == 0


def test_a_model_reads_the_diff_only_when_asked_and_sees_no_secret(repo, limbic, monkeypatch):
    id = limbic("add", "Name things after what they mean", "--json").json["id"]
    key = "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----"
    (repo / "src/b.js").write_text(f"let zz\n{key}\n")
    breaches = [{"rule": id, "line": line, "why": "zz means nothing"} for line in (1, 99)]
    model = fake_model(monkeypatch, lambda item, request: {"breaches": [*breaches, breaches[0] | {"rule": "other"}]})
    assert limbic("review").code == 0 and not model.requests
    ran = limbic("review", "--llm")
    assert ran.code == 1 and ran.out.count("zz means nothing") == 1 and "src/b.js:1" in ran.out
    assert "MIIEow" not in model.requests[0].message


def test_a_finding_about_a_message_shows_no_regular_expression(limbic, user):
    limbic("add", "Use conventional commits")
    Chat().prompt("commit it").command("git commit -m 'stuff'").reply("Done.").save()
    limbic("replay")
    subprocess.run(["git", "init", "-q", user], check=True)
    (user / "message").write_text("stuff\n")
    for ran in (limbic("commits"), limbic("review", "--message", user / "message")):
        assert "not in the form asked for: `stuff`" in ran.out and "feat|fix" not in ran.out


def test_a_check_on_existing_files_passes_a_new_one(repo, home):
    add(home, "Do not modify existing files in `gen/`.")
    (repo / "gen/new.js").write_text("one\n")
    (repo / "gen/api.js").write_text("one\ntwo\n")
    assert places(review(home)) == [("gen/api.js", 2)]


def test_a_review_says_that_a_limit_cut_a_check_short(repo, home):
    add(home, "No console.log in src/")
    (repo / "src/a.js").write_text("x " * 200_001 + "console.log(1)\n")
    assert "400,000 characters" in review(home).warnings[0]
