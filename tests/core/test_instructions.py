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


def later(shop, home, agent="claude"):
    found = instructions.find(str(shop), home.env, agent, later=True)
    return {file.path.removeprefix(f"{shop}/"): file.paths for file in found if not file.at_start}


@pytest.mark.parametrize(
    "header",
    [
        'paths:\n  - "api/**"\n\n  - "*.{ts,tsx}" # the web\nname: x',
        "paths: api/**, *.{ts,tsx}",
        "name: x\npaths: ['api/**', '*.{ts,tsx}']",
    ],
)
def test_a_rule_with_paths_and_what_it_imports_are_loaded_only_for_those(home, shop, header):
    write(shop / ".claude/rules/api.md", f"---\n{header}\n---\n@../../style.md")
    write(shop / "style.md")
    assert names(shop, home, "claude") == []
    assert later(shop, home) == dict.fromkeys([".claude/rules/api.md", "style.md"], ("api/**", "*.{ts,tsx}"))


def test_a_subfolders_file_is_for_that_folder_and_a_dependencys_is_not_the_persons(home, shop):
    for name in ("api/CLAUDE.md", "web/CLAUDE.md", "node_modules/x/CLAUDE.md", ".claude/worktrees/a/CLAUDE.md"):
        write(shop / name, "@../style.md")
    write(shop / "style.md")
    write(shop / "web/.claude/rules/css.md", "---\npaths: '*.css'\n---\n")
    assert names(shop, home, "claude") == [] and later(shop, home, "codex") == {}
    assert later(shop, home) == {
        "api/CLAUDE.md": ("/api/",),
        "web/CLAUDE.md": ("/web/",),
        "style.md": ("/api/", "/web/"),
        "web/.claude/rules/css.md": ("/web/**/*.css",),
    }


def test_a_claude_md_above_switches_agents_md_off_but_the_persons_own_does_not(home, user, shop):
    write(shop / "AGENTS.md")
    write(user / ".claude/CLAUDE.md")
    assert names(shop, home, "claude") == names(shop, home, "opencode") == [".claude/CLAUDE.md", "shop/AGENTS.md"]
    write(user / "CLAUDE.md")
    assert names(shop, home, "claude") == [".claude/CLAUDE.md", "CLAUDE.md"]


@pytest.mark.parametrize("pattern, left", [("**/shop/CLAUDE.md", 0), ("{shop}/**/*.md", 0), ("/*/CLAUDE.md", 1)])
def test_an_excluded_file_is_not_loaded(home, shop, pattern, left):
    write(shop / "CLAUDE.md")
    write(shop / ".claude/settings.local.json", f'{{"claudeMdExcludes": ["{pattern.format(shop=shop)}", 7]}}')
    assert len(names(shop, home, "claude")) == left


def test_codex_stops_at_its_limit_unless_the_person_has_raised_it(home, user, shop):
    write(shop / "AGENTS.md", "é" * 16_000 + "\n" + "x" * 1000 + "\n")
    (file,) = instructions.find(str(shop), home.env, "codex")
    assert file.cut and file.text == "é" * 16_000
    write(user / ".codex/config.toml", "project_doc_max_bytes = 65_536 # more\n")
    assert not instructions.find(str(shop), home.env, "codex")[0].cut


def test_the_notes_that_the_memory_points_to_are_read_on_demand(home, user, shop):
    memory = user / f".claude/projects/{repo.slug(str(shop))}/memory"
    write(memory / "MEMORY.md", f"- [Pushing](pushing.md), see `tests.md` and {shop}/README.md")
    for path in (memory / "pushing.md", memory / "tests.md", memory / "lost.md", shop / "README.md"):
        write(path)
    assert later(shop, home) == {str(memory / "pushing.md"): (), str(memory / "tests.md"): ()}
