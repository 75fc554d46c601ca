"""Which instruction files an agent loads."""

import pytest

from limbic_tui.agents import instructions
from limbic_tui.core import repo
from limbic_tui.core.instructions import fingerprint


def write(path, text="text"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def names(folder, home, agent):
    return [file.path.removeprefix(f"{home.path.parent}/") for file in instructions.find(str(folder), home.env, agent)]


def test_a_claude_md_switches_agents_md_off_unless_it_imports_it(home, shop):
    write(shop / "AGENTS.md", "See @CLAUDE.md")
    assert names(shop, home, "claude") == ["shop/AGENTS.md"]
    write(shop / "CLAUDE.md")
    assert names(shop, home, "claude") == ["shop/CLAUDE.md"]
    write(shop / "CLAUDE.md", "@AGENTS.md")
    assert names(shop, home, "claude") == ["shop/CLAUDE.md", "shop/AGENTS.md"]
    assert names(shop, home, "codex") == ["shop/AGENTS.md"]


def test_the_own_files_rules_and_memory_are_found_from_a_subfolder(home, user, shop):
    memory = f".claude/projects/{repo.slug(str(shop))}/memory/MEMORY.md"
    expected = [".claude/CLAUDE.md", "shop/.claude/rules/a/b.md", "shop/src/CLAUDE.local.md", memory]
    for name in expected:
        write(user / name)
    assert names(shop / "src", home, "claude") == expected
    before = fingerprint(instructions.find(str(shop), home.env))
    write(user / memory, "new")
    assert fingerprint(instructions.find(str(shop), home.env)) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(shop, encoding):
    (shop / "CLAUDE.md").write_bytes("# Été\r\nText\r\n".encode(encoding))
    assert instructions.read(str(shop / "CLAUDE.md")) == "# Été\nText\n"


def test_every_kind_of_line_end_is_read_as_one(tmp_path):
    (tmp_path / "CLAUDE.md").write_bytes(b"a\rb\r\nc\n")
    assert instructions.read(str(tmp_path / "CLAUDE.md")) == "a\nb\nc\n"
