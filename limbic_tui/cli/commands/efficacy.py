"""`limbic efficacy`."""

from collections.abc import Iterator

import click

from limbic_tui.api.views.efficacy import efficacy_view
from limbic_tui.api.views.rules import rule_file_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import paragraph, table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.measure.results import Arm, Efficacy, RuleEfficacy
from limbic_tui.model.text import SHORT_SESSION_ID, count
from limbic_tui.store.home import Home

LABEL = 16  # columns


@subcommand(
    "Daily",
    "limbic efficacy",
    "limbic efficacy use-pnpm         one rule in full, with the sessions that had a miss",
    "limbic efficacy --stop use-pnpm  give that rule to every session",
)
@click.argument("id", required=False)
@click.option("--stop", is_flag=True, help="Stop testing this rule: no session goes without it.")
@project_option
@llm_options
def command(home: Home, id: str | None, stop: bool, project: str | None, llm: Wanted | None) -> Result:
    """Show which rules work, by their holdout.

    The verdicts stay valid however often you look. graduate: proved to help. revise: proved to harm, or to cut less
    than a fifth of its mistake. check: the data cannot be trusted. Until then it is not known yet, or `keep` in JSON.

    With --llm, a model first labels the prompts of the sessions in both arms.
    """
    from limbic_tui.decide import rules
    from limbic_tui.measure import efficacy, retest

    if stop:
        if not id:
            raise click.UsageError("--stop needs the id of a rule.")
        rule = retest.stop_testing(home, id)
        return Result(
            rule_file_view(rule), f"Every session now gets {rules.title(rule)}. `limbic undo` takes that back."
        )
    named = rules.find(home, id) if id else None
    only = named.id if named else None
    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        efficacy.refresh(home, oracle, progress)
    found = efficacy.efficacy(home, project, only)
    lines = [f"Nothing to measure until {only or 'a rule'} is accepted. `limbic rules` lists them."]
    if found.rules:
        first = found.rules[0]
        lines = list(_detail(first, efficacy.record_of(home, named, first)) if named else _overview(found))
    return reported(Result(efficacy_view(found), "\n".join(lines)), oracle)


def _misses(arm: Arm) -> str:
    return f"{arm.missed:,} of {arm.sessions:,}" if arm.sessions else "-"


def _overview(found: Efficacy) -> Iterator[str]:
    yield "Sessions with the mistake\n"
    rows = [(row.id, _misses(row.given), _misses(row.held), row.standing) for row in found.rules]
    yield table(("rule", "given", "held out", "verdict"), rows)
    for row in found.rules:
        yield f"\n{row.id}"
        yield paragraph(row.summary, "  ")
        notable = (flag for flag in row.flags if not flag.distrust and flag.kind != "instructions")  # that is routine
        yield from (paragraph(flag.text, "  ! ") for flag in notable)
        if row.offline:
            yield paragraph(row.offline.summary, "  Offline: ")
        yield paragraph(row.next, "  Next: ")
    yield "\n" + paragraph(found.pooled.summary)


def _detail(row: RuleEfficacy, record: str) -> Iterator[str]:
    from limbic_tui.measure.results import effect

    verdict = "" if row.verdict == "keep" else f"{row.verdict.upper()}: "
    yield f"{paragraph(row.text)}\n\n{paragraph(verdict + row.summary)}\n"
    now = row.evidence[-1].evidence if row.evidence else 1
    comparison = [
        ("Given", _arm(row.given)),
        ("Held out", _arm(row.held)),
        ("Interval", f"{effect(row.interval)} (95%, however often you look)"),
        ("Evidence", f"past the line since {row.proved[:10]}" if row.proved else f"{now:g}; proof is {row.line:g}"),
    ]
    lines = [
        *(comparison if row.given.sessions or row.held.sessions else ()),
        ("Counted by", row.counted_by),
        ("Not tested", _arm(row.untested) if row.untested.sessions else ""),
        *(("Set aside", f"{count(len(ids), 'session')} {reason}") for reason, ids in row.set_aside.items()),
        ("History", record),
        ("Cost", row.tokens.words),
        ("Offline", row.offline.summary if row.offline else ""),
        *(("Note", flag.text) for flag in row.flags),
        ("Missed with", _missed_in(row.given)),
        ("and without" if row.given.missed else "Missed without", _missed_in(row.held)),
        ("Next", row.next),
    ]
    yield from (paragraph(text, label.ljust(LABEL)) for label, text in lines if text)


def _missed_in(arm: Arm) -> str:
    return " ".join(id[:SHORT_SESSION_ID] for id in arm.missed_ids)


def _arm(arm: Arm) -> str:
    attempts = f"; an attempt was stopped in {arm.attempted:,}" if arm.attempted else ""
    rate = f" ({arm.rate:.0%})" if arm.has_rate else ""
    return f"a miss in {_misses(arm)} sessions{rate}{attempts}" if arm.sessions else "no session yet"
