"""What each real client sends to the model once a rule has graduated."""

from tests.offline.isolated import offline
from tests.offline.sandbox import CLIENTS, CODEX
from tests.offline.steps import ask_claude, install_in_codex, set_up_gemini, set_up_opencode, write_rule

FILED, UNLOADED, OWN = "Write dates as ISO 8601.", "Name each module after its noun.", "Greet me in Welsh."


def graduate(box, text, *options):
    box.limbic("graduate", write_rule(box, text), "--write", *options)


def assert_each_arrives_once(box, *texts):
    """A rule from its file, or else from the hook, and never from both."""
    request = box.sent()[0]
    assert {text: request.count(text) for text in texts} == dict.fromkeys(texts, 1)


@offline("claude")
def test_claude_code_gets_a_rule_whose_file_it_skips(box):
    box.limbic("install", "--write", "--yes")
    (box.home / "CLAUDE.md").write_text(OWN)
    scoped = box.project / ".claude/rules/api.md"
    scoped.parent.mkdir(parents=True)
    scoped.write_text("---\npaths: [api/**]\n---\n")
    graduate(box, FILED, "--claude-md", str(box.project))
    graduate(box, UNLOADED, "--claude-md", str(box.project / "AGENTS.md"))
    graduate(box, "Sort imports by length.", "--claude-md", str(scoped))
    graduate(box, "Round prices down.")
    settings = box.project / ".claude/settings.json"
    settings.write_text(f'{{"claudeMdExcludes": ["{box.claude}/CLAUDE.md"]}}')
    ask_claude(box, "hello")
    assert_each_arrives_once(box, OWN, FILED, UNLOADED, "Sort imports by length.", "Round prices down.")


@offline("codex")
def test_codex_gets_a_rule_that_lies_past_its_cut(box):
    install_in_codex(box)
    (box.project / "AGENTS.md").write_text(f"{OWN}\n" + "Be kind.\n" * 4000)
    graduate(box, FILED, "--agent", "codex")
    graduate(box, UNLOADED, "--claude-md", str(box.project / "AGENTS.md"))
    box.run(CODEX, "exec", "hello")
    assert_each_arrives_once(box, OWN, FILED, UNLOADED)


@offline("gemini")
def test_gemini_cli_gets_a_rule_from_another_agents_file(box):
    set_up_gemini(box)
    box.limbic("install", "--write", "--yes", "--agent", "gemini")
    graduate(box, FILED, "--agent", "gemini")
    graduate(box, UNLOADED, "--agent", "claude")
    box.run(str(CLIENTS / "gemini"), "-p", "hello")
    assert_each_arrives_once(box, FILED, UNLOADED)


@offline("opencode")
def test_opencode_keeps_the_persons_files_for_claude_code(box):
    set_up_opencode(box)
    box.limbic("install", "--write", "--yes", "--agent", "opencode")
    (box.claude / "CLAUDE.md").write_text(f"{OWN}\n")
    (box.project / "CLAUDE.md").write_text("Round prices down.\n")
    graduate(box, FILED, "--agent", "opencode")
    graduate(box, "Sort imports by length.", "--agent", "opencode", "--claude-md", str(box.project))
    graduate(box, UNLOADED, "--agent", "gemini")
    box.run(str(CLIENTS / "opencode"), "run", "hello")
    assert_each_arrives_once(box, OWN, "Round prices down.", FILED, "Sort imports by length.", UNLOADED)
