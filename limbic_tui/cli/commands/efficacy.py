"""`limbic efficacy`."""

import textwrap
from collections.abc import Iterator

import click

from limbic_tui.api.views.efficacy import efficacy_view
from limbic_tui.api.views.rules import rule_file_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.measure.results import Arm, Efficacy, RuleEfficacy
from limbic_tui.model.text import count, one_line
from limbic_tui.store.home import Home

WIDTH = 100  # columns of wrapped text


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

    The verdicts stay valid however often you look. keep: not known yet. graduate: proved to help. revise: proved to
    harm, or to cut less than a fifth of its mistake. check: the data cannot be trusted.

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
    only = rules.find(home, id).id if id else None
    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        efficacy.refresh(home, oracle, progress)
    found = efficacy.efficacy(home, project, only)
    lines = [f"Nothing to measure until {only or 'a rule'} is accepted. `limbic rules` lists them."]
    if found.rules:
        lines = list(_detail(found.rules[0]) if only else _overview(found))
    return reported(Result(efficacy_view(found), "\n".join(lines)), oracle)


def _misses(arm: Arm) -> str:
    return f"{arm.missed:,} of {arm.sessions:,}"


def _wrapped(label: str, text: str, indent: int) -> str:
    first, rest = label.ljust(indent), " " * indent
    return textwrap.fill(one_line(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def _overview(found: Efficacy) -> Iterator[str]:
    yield "Sessions with the mistake\n"
    rows = [
        (row.id, _misses(row.given), _misses(row.held), row.verdict if row.status == "accepted" else row.status)
        for row in found.rules
    ]
    yield table(("rule", "given", "held out", "verdict"), rows)
    for row in found.rules:
        yield f"\n{row.id}"
        yield _wrapped("", row.summary, 2)
        yield from (_wrapped("  !", flag.text, 4) for flag in row.flags if not flag.distrust)
        if row.offline:
            yield _wrapped("  Offline:", row.offline.summary, 11)
        yield _wrapped("  Next:", row.next, 8)
    pooled = found.pooled
    counts = f"All rules: {_misses(pooled.given)} with them, {_misses(pooled.held)} without. "
    yield "\n" + _wrapped("", counts + pooled.summary if pooled.sessions else pooled.summary, 0)


def _detail(row: RuleEfficacy) -> Iterator[str]:
    from limbic_tui.measure.results import effect

    yield f"{_wrapped('', row.text, 0)}\n\n{_wrapped('', f'{row.verdict.upper()}: {row.summary}', 0)}\n"
    now = row.evidence[-1].evidence if row.evidence else 1
    lines = [
        ("Given", _arm(row.given)),
        ("Held out", _arm(row.held)),
        ("Interval", f"{effect(row.interval)} (95%, however often you look)"),
        ("Evidence", f"past the line since {row.proved[:10]}" if row.proved else f"{now:g}; proof is {row.line:g}"),
        ("Counted by", row.counted_by),
        ("Not tested", _arm(row.untested) if row.untested.sessions else ""),
        *(("Set aside", f"{count(len(ids), 'session')} {reason}") for reason, ids in row.set_aside.items()),
        ("Trend", f"{_misses(row.trend.before)} before, {_misses(row.trend.after)} since; this decides nothing"),
        ("Cost", f"about {count(row.tokens.each, 'token')} a session, {row.tokens.total:,} so far"),
        ("Offline", row.offline.summary if row.offline else ""),
        *(("Note", flag.text) for flag in row.flags),
        ("Missed with", " ".join(row.given.missed_ids)),
        ("and without" if row.given.missed else "Missed without", " ".join(row.held.missed_ids)),
        ("Next", row.next),
    ]
    yield from (_wrapped(label, text, 16) for label, text in lines if text)


def _arm(arm: Arm) -> str:
    attempts = f"; an attempt was stopped in {arm.attempted:,}" if arm.attempted else ""
    return f"a miss in {_misses(arm)} sessions ({arm.rate:.0%}){attempts}" if arm.sessions else "no session yet"
