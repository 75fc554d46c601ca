"""Which rules are held out."""

import pytest

from limbic_tui.model.config import Config
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.rule import Rule


@pytest.mark.parametrize(
    "fields",
    [
        {"level": "guard"},
        {"kind": "fact"},
        {"text": "Never force-push."},
        {"text": "Don't run `rm -rf` outside build/."},
        {"text": "Ask before you drop a table."},
        {"text": "Do not touch the production database."},
        {"text": "不要删除迁移文件"},
        {"check": {"kind": "command", "never": ["git reset --hard"]}},
    ],
)
def test_some_rules_are_never_held_out_unless_the_person_says_so(fields):
    fields = {"id": "r", "text": "Take care.", **fields}
    assert share_of(Rule(**fields), Config()) == 0
    assert share_of(Rule(**fields, holdout=0.5), Config()) == 0.5


@pytest.mark.parametrize("text", ["Use uv, not pip.", "Do not run make clean.", "Delete unused imports."])
def test_the_others_get_the_configured_share(text):
    assert share_of(Rule(id="r", text=text), Config(holdout=0.3)) == 0.3
