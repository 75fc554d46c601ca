import re
import tomllib

import click
import pytest

from limbic_tui import Limbic
from limbic_tui.cli.main import limbic as group
from limbic_tui.core.typed import ANSWERS
from scripts import reference
from tests.docs.pages import PAGES, ROOT, name, prose


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_commands_named_in_prose_exist_with_their_options(page):
    unknown = []
    for word, rest in re.findall(r"`limbic ([a-z]+)([^`]*)`", prose(page)):
        command = group.get_command(click.Context(group), word)
        options = {"--help", *(option for param in command.params for option in param.opts)} if command else set()
        if (not command and word not in ANSWERS) or set(re.findall(r"(?<![\w-])--[a-z-]+", rest)) - options:
            unknown.append(word + rest)
    assert unknown == []


def test_the_readme_lists_every_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if f"({name(page)})" not in prose(ROOT / "README.md")] == []


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run: python scripts/reference.py"


def test_every_public_method_is_documented():
    text = prose(ROOT / "docs/scripting.md")
    assert [method for method in vars(Limbic) if method[0] != "_" and f"`{method}(" not in text] == []


def test_the_architecture_lists_the_packages_in_the_order_of_their_layers():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    section = prose(ROOT / "docs/architecture.md").partition("## Packages")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`\w+`(?:, `\w+`)*) \|", section, re.M)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == contracts[0]["layers"]


def test_every_module_that_the_architecture_names_exists():
    named = re.findall(r"`(\w+(?:/\w+)+\.py)`", prose(ROOT / "docs/architecture.md"))
    assert named
    assert [path for path in named if not ((ROOT / "limbic_tui" / path).exists() or (ROOT / path).exists())] == []
