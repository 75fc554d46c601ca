"""What new sessions get."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json
from limbic_tui.model.holdout_share import share_of

if TYPE_CHECKING:
    from limbic_tui.deliver.publish import Preview, Published
    from limbic_tui.model.config import Config
    from limbic_tui.model.rule import Rule


def published_view(published: Published) -> Json:
    return {"rules": published.rules, "waiting": published.waiting}


def brief_view(preview: Preview, config: Config) -> Json:
    return {
        "project": preview.project,
        "given": [_rule(rule, config) for rule in preview.given],
        "later": [_rule(rule, config) for rule in preview.later],
        "left_out": [_rule(rule, config) for rule in preview.left_out],
        "chars": preview.chars,
        "text": preview.text,
    }


def _rule(rule: Rule, config: Config) -> Json:
    return {"id": rule.id, "text": rule.text, "level": rule.level, "holdout": share_of(rule, config)}
