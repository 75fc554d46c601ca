"""A shortcut's card: the chore, how it is called, and how often it has been."""

from functools import partial

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import ACCENT, MUTED, WARN, day, joined, keys, sentence
from limbic_tui.console.drawing.page import Line, Page, heading, paragraphs, warning
from limbic_tui.console.evidence.lists import Prompts
from limbic_tui.console.rule_pages.said import said
from limbic_tui.console.views.data import Data
from limbic_tui.measure.card import Card
from limbic_tui.model.rule import IN_FORCE
from limbic_tui.model.text import count


def shortcut_page(data: Data, card: Card) -> Page:
    rule, draft = card.rule, card.draft
    facts = joined(((draft.usage, ACCENT), (draft.noun, MUTED), (naming.scope_name(rule.scope), MUTED)))
    top = [Line(sentence(draft.template.text)), heading("Shortcut", facts), *_use(card)]
    return paragraphs(top, said(data, rule), _outlook(card))


def _use(card: Card) -> Page:
    if not (use := card.use):
        return [warning("It is not written. m shows the file, and writes it.")] if card.rule.status in IN_FORCE else ()
    typed = f"still typed out {count(len(use.typed_out), 'time')}", WARN if use.typed_out else ""
    opens = partial(Prompts, "Typed out", use.typed_out, sentence=card.rule.text) if use.typed_out else None
    return [
        heading(f"Since {day(card.rule.decided)}", joined((f"called {count(use.called, 'time')}", typed)), opens=opens)
    ]


def _outlook(card: Card) -> Page:
    rule = card.rule
    if card.use:
        return [heading("Written", rule.graduated_to)]
    if rule.status == "proposed":
        accepted = heading("If accepted", "You see its file first. It runs only when you call it.")
        return [accepted, heading("Or", keys([("S", "as a rule, which the agent follows unasked")]))]
    return () if rule.status in IN_FORCE else [heading(rule.status, "o sends it back to the Inbox; a accepts it.")]
