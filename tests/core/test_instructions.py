"""Which instruction files an agent loads, and whether one states a rule."""

import pytest

from limbic_tui.core import instructions, repo
from limbic_tui.core.stated import spelling_out, stating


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
    before = instructions.fingerprint(instructions.find(str(shop), home.env))
    write(user / memory, "new")
    assert instructions.fingerprint(instructions.find(str(shop), home.env)) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(shop, encoding):
    (shop / "CLAUDE.md").write_bytes("# Été\r\nText\r\n".encode(encoding))
    assert instructions.read(str(shop / "CLAUDE.md")) == "# Été\nText\n"


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("- never **commit**\n  generated files", True),
        ("Generated files: do not commit them.", True),
        ("Commit generated files.", False),
        ("Never commit secrets.\nGenerated files are in gen/.", False),
    ],
)
def test_near_wording_counts_and_the_opposite_does_not(text, stated):
    found = [instructions.File("CLAUDE.md", "project", text)]
    assert bool(stating(found, ["Never commit generated files."])) == stated


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("# Tools\n\n- use PNPM,\n  not `npm`\n- Be kind.", True),
        ("Be kind. Use pnpm, not npm! Be brief.", True),
        ("12) Use pnpm, not npm.", True),
        ("Use npm, not pnpm.", False),
        ("It is a myth that we use pnpm, not npm.", False),
        ("Use pnpm, not npm, only in web/.", False),
        ("Use pnpm", False),
    ],
)
def test_only_its_own_sentence_spells_a_rule_out(text, spelt):
    assert bool(spelling_out([instructions.File("f", "project", text)], ["Use pnpm, not npm."])) == spelt


def test_every_kind_of_line_end_is_read_as_one(tmp_path):
    (tmp_path / "CLAUDE.md").write_bytes(b"a\rb\r\nc\n")
    assert instructions.read(str(tmp_path / "CLAUDE.md")) == "a\nb\nc\n"
