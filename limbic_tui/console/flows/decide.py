"""Decisions on rules. Each can be undone, and only one that changes a file of the person's asks first."""

from msgspec.structs import replace

from limbic_tui.console.dialogs.choose import Choose, Option
from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BOLD
from limbic_tui.console.drawing.page import GAP, field
from limbic_tui.console.flows import setup, verdicts
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.tabs.inbox import Rules, Weaker
from limbic_tui.decide import journal, regroup, rule_files, rules
from limbic_tui.measure import graduate as graduating
from limbic_tui.model.rule import IN_FORCE, LEVELS, Rule

CLOSED = ("rejected", "retired", "covered")
# What becomes of the old rule, by the key that answers a conflict.
_STANDS: dict[str, rules.Standing] = {"n": "retire", "b": "keep"}


async def accept(ui: Shell, rule: Rule, holdout: float | None = None) -> None:
    if rule.status in IN_FORCE:
        return ui.say(f"{rules.title(rule)} is {rule.status} already.")
    if rule.is_shortcut:
        return await graduate(ui, rule)
    if not (conflict := await _which_stands(ui, rule)):
        return None
    with ui.frame.deciding():
        accepted = await ui.write(lambda: rules.accept(ui.home, rule, holdout, conflict=conflict))
    ui.say(f"Accepted {rules.title(accepted)}{' for every session' if holdout == 0 else ''}. z undoes it.")
    await setup.after_accept(ui)


async def accept_always(ui: Shell, rule: Rule) -> None:
    await (verdicts.stop(ui, rule) if rule.status == "accepted" else accept(ui, rule, holdout=0.0))


async def graduate(ui: Shell, rule: Rule) -> None:
    """Show the change to the person's file, and make it on a yes. A proposal is accepted by the same decision."""
    if rule.status in CLOSED and not rule.is_shortcut:
        return ui.say(f"{rules.title(rule)} is {rule.status}. a accepts it.")
    if not (conflict := "keep" if rule.status in IN_FORCE else await _which_stands(ui, rule)):
        return None
    title = f"{'Make a shortcut of' if rule.is_shortcut else 'Graduate'} {rules.title(rule)}"
    if plan := await verdicts.agreed(
        ui, title, lambda: graduating.plan_at_once(ui.home, rule, conflict), graduating.apply
    ):
        done = f"Wrote {plan.usage}" if plan.usage else f"Graduated {rules.title(rule)} into {plan.path}"
        ui.say(f"{done}. z undoes it.")


async def _which_stands(ui: Shell, rule: Rule) -> rules.Standing | None:
    """What becomes of the rules that this one contradicts, or None if it is not to be accepted after all."""
    if not (others := rules.contradicted(ui.home, rule)):
        return "keep"
    page = [field("New", (rule.text, BOLD)), GAP, *(field("In force", other.text) for other in others)]
    answers = {"n": "the new one stands", "o": "the old one stands", "b": "keep both"}
    answer = await ui.ask(Ask("These contradict each other. Which stands?", page, answers))
    if answer == "o":
        await reject(ui, rule)
    return _STANDS.get(answer)


def weaker(ui: Shell) -> None:
    if isinstance(ui.frame.place.view, Weaker):
        ui.navigator.close()
    else:
        ui.navigator.jump("Inbox", "", Weaker())


async def reject(ui: Shell, rule: Rule) -> None:
    if rule.status in CLOSED:
        return ui.say(f"{rules.title(rule)} is {rule.status} already. o sends it back to the Inbox.")
    if rule.status == "graduated":
        return await verdicts.retire(ui, rule)
    with ui.frame.deciding():
        rejected = await ui.write(lambda: rules.reject(ui.home, rule))
    ui.say(f"{rejected.status.capitalize()} {rules.title(rule)}. z undoes it.")


def skip(ui: Shell, rule: Rule) -> None:
    if rule.status != "proposed":
        return ui.say(f"Only a proposal can be skipped, and this rule is {rule.status}.")
    place = ui.frame.place
    ui.frame.focus_list()
    ui.frame.move(1 if place.cursor + 1 < len(place.rows) else -place.cursor)
    ui.say(f"Skipped {rules.title(rule)}. It stays in the Inbox.")


async def reopen(ui: Shell, rule: Rule) -> None:
    if rule.status not in CLOSED:
        return ui.say(f"Only a rejected or retired rule can be reopened, and this one is {rule.status}.")
    await ui.write(lambda: rules.reopen(ui.home, rule.id))
    ui.say(f"{rules.title(rule)} is back in the Inbox. z undoes it.")


async def level(ui: Shell, rule: Rule) -> None:
    if rule.is_shortcut:
        return ui.say("A shortcut has no level: it runs only when you call it. S makes it a rule.")
    if not rule.check:
        return ui.say("Without a check a rule can only be a note, since nothing tells its step. e adds a check.")
    restarts = ", which restarts its measurement" if rule.status in IN_FORCE else ""
    options = [Option(name, name, naming.LEVELS[name]) for name in LEVELS]
    chosen = await ui.ask(Choose(f"Change the level{restarts}", options, rule.level))
    if chosen and chosen != rule.level:
        await ui.write(lambda: rules.edit(ui.home, rule, replace(rule, level=chosen)))
        ui.say(f"{rules.title(rule)} is now a {chosen}. z undoes it.")


async def switch_kind(ui: Shell, rule: Rule) -> None:
    if rule.status != "proposed":
        return ui.say(f"Only a proposal changes its kind by this key, and this is {rule.status}. e can change it.")
    after = replace(rule, kind="correction") if rule.is_shortcut else replace(rule, kind="shortcut", level="note")
    await ui.write(lambda: rules.edit(ui.home, rule, after))
    ui.say(f"{rules.title(rule)} is now a {'shortcut' if after.is_shortcut else 'rule'}. z undoes it.")


async def merge(ui: Shell, rule: Rule) -> None:
    if rule.status != "proposed":
        return ui.say(f"Only proposals can be merged, and this rule is {rule.status}.")
    others = [other for other in rule_files.all_rules(ui.home) if other.status == "proposed" and other.id != rule.id]
    if not others:
        return ui.say("There is no other proposal to merge it with.")
    options = [Option(other.id, other.text, naming.scope_name(other.scope)) for other in others]
    if other := await ui.ask(Choose(f"Merge which proposal into {rules.title(rule)}?", options)):
        merged = await ui.write(lambda: regroup.merge(ui.home, [rule.id, other]))
        wider = ", now for all projects" if merged.scope != rule.scope else ""
        ui.say(f"Merged into {rules.title(merged)}{wider}. z undoes it.")


async def undo(ui: Shell) -> None:
    entry = await ui.write(lambda: journal.undo(ui.home))
    await _show_one_of(ui, [change.id for change in entry.rules])
    ui.say(f"Undid: {entry.what}. Z redoes it.")


async def redo(ui: Shell) -> None:
    entry = await ui.write(lambda: journal.redo(ui.home))
    await _show_one_of(ui, [change.id for change in entry.rules])
    ui.say(f"Redid: {entry.what}.")


async def _show_one_of(ui: Shell, ids: list[str]) -> None:
    """Select one of these rules, a proposal if there is one among them."""
    found = await in_thread(lambda: [rule for id in ids if (rule := rule_files.rule_with(ui.home, id))])
    if found:
        show(ui, next((rule for rule in found if rule.status == "proposed"), found[0]))


def show(ui: Shell, rule: Rule) -> None:
    """Select a rule in the list where it belongs."""
    if not ui.data.covers(rule):
        ui.navigator.choose_project(None)
    if isinstance(ui.frame.place.view, Rules) or not (rule.binds or rule.status == "proposed"):
        ui.navigator.jump("Inbox", rule.id, Rules())
    elif rule.is_weaker:
        ui.navigator.jump("Inbox", rule.id, Weaker())
    else:
        ui.navigator.jump("Inbox" if rule.status == "proposed" else "Efficacy", rule.id)
