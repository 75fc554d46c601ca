"""A small life with limbic, and a way to tell that two homes hold the same."""

import shutil

import pytest

from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from tests.builders import Chat

FOREIGN = ("*.md", "shop/*.md", "shop/.limbic/rules/*.md", ".claude/settings.json")


def corrected(day, cwd):
    chat = Chat(f"session-{day}", cwd, day=day).prompt("add a date picker").command("npm install dayjs")
    return chat.reply("Added.").prompt("no, use pnpm, not npm").command("pnpm add dayjs").reply("Switched.")


@pytest.fixture
def lived(home, user, limbic):
    """Two sessions read, in two months, one rule accepted and one proposed; a third session waits."""
    shop = user / "shop"
    shop.mkdir()
    (shop / "CLAUDE.md").write_text("# Shop\n")
    for day in (0, 40):
        corrected(day, shop).save()
    limbic("replay")
    limbic("add", "Be brief.", "--project", shop)
    home.rules.write(Rule(id="be-kind", text="Be kind."))
    corrected(41, shop).save()
    return shop


def contents(user):
    """All that a person would miss, without the times at which it was written."""
    home = Home()
    loaded = home.rules.load()
    timeless = {"memories": {"ts": "", "kept": "", "updated": ""}}
    rows = sorted(repr((table, sorted((row | timeless.get(table, {})).items()))) for table, row in home.ledger.rows())
    rules = [(rule.id, rule.text, rule.status, rule.evidence) for rule in loaded.rules]
    foreign = [path.read_bytes() for pattern in FOREIGN for path in sorted(user.glob(pattern))]
    return rows, rules, foreign, home.config(), loaded.broken, home.damaged()


def restore(copy, user):
    for child in user.iterdir():
        shutil.rmtree(child) if child.is_dir() else child.unlink()
    shutil.copytree(copy, user, dirs_exist_ok=True)
