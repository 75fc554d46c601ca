"""limbic finds the very instruction files that the real clients send to the model."""

import re

from limbic_tui.agents import instructions
from limbic_tui.core import repo
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, CLIENTS, CODEX
from tests.offline.steps import set_up_gemini, set_up_opencode

FILES = {
    ".claude/CLAUDE.md": "",
    ".codex/AGENTS.md": "",
    ".gemini/GEMINI.md": "",
    ".config/opencode/CLAUDE.md": "",
    "shop/AGENTS.md": "@docs/style.md and `see @docs/quoted.md`\n"
    + "".join(f"\nMARK[{n}]".ljust(1000) for n in range(35)),
    "shop/GEMINI.md": "@./docs/style.md",
    "shop/docs/style.md": "",
    "shop/docs/quoted.md": "",
    "shop/api/AGENTS.md": "",
    "shop/api/GEMINI.md": "",
    "shop/api/deep/CLAUDE.md": "",
    "shop/.claude/rules/all.md": '---\npaths: "**"\n---',
    "shop/.claude/rules/api.md": '---\npaths:\n  - "api/**"\n---',
    "shop/.claude/rules/excluded.md": "",
}


def marks(texts):
    return set(re.findall(r"MARK\[(.*?)\]", " ".join(texts)))


def assert_found_as_sent(box, agent, command, read=None):
    for name, text in {**FILES, f".claude/projects/{repo.slug(str(box.project))}/memory/MEMORY.md": ""}.items():
        (box.home / name).parent.mkdir(parents=True, exist_ok=True)
        (box.home / name).write_text(f"{text}\n\nMARK[{name}]\n")
    (box.project / ".claude/settings.json").write_text('{"claudeMdExcludes": ["**/rules/excluded.md"]}')
    (source := box.project / "api/deep/app.py").write_text("x = 1\n")
    if read:
        tool, argument = read
        box.api.script.append({"tool": tool, "input": {argument: str(source)}})
    box.run(*command, "hello")
    sent, found = box.sent(), instructions.find(str(box.project), box.env, agent, later=True)
    cut_in_two = {"32"} if agent == "codex" else set()
    assert marks(sent[:1]) - cut_in_two == marks(file.text for file in found if file.at_start) != set()
    assert marks(sent) - cut_in_two == marks(file.text for file in found)


@offline("claude", "codex", "gemini", "opencode")
def test_each_client_sends_the_files_that_limbic_finds_for_it(box):
    assert_found_as_sent(box, "claude", (CLAUDE, "-p"), ("Read", "file_path"))
    assert_found_as_sent(box, "codex", (CODEX, "exec"))
    set_up_gemini(box)
    assert_found_as_sent(box, "gemini", (str(CLIENTS / "gemini"), "-p"), ("read_file", "file_path"))
    set_up_opencode(box)
    assert_found_as_sent(box, "opencode", (str(CLIENTS / "opencode"), "run"), ("read", "filePath"))
