from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.checks.schema import normal
from limbic_tui.checks.watch import Watch
from limbic_tui.measure.firing.concern import Concerns
from tests.checks.stories import ROOT, steps
from tests.checks.test_watch import CHECKS, TESTS, TOLD

MORE = [
    {"kind": "path", "never": "gen/"},
    {"kind": "path", "never": "gen/", "reads": True},
    {"kind": "command", "never": "tool:Bash"},
    {"kind": "sequence", "after": "<code>", "run": ["<tests>", "<lint>"], "before": ["push", "pr"]},
]
LINES = ["$ rm -r gen", "$ git rm gen/a", "$ sudo mv gen/a /tmp", "$ git -C . stage plans", "$ bash -c 'npm t'"]
ALL = {str(number): normal(check) for number, check in enumerate(CHECKS + MORE)}


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TOLD + LINES), min_size=1, max_size=10))
def test_a_line_means_nothing_to_a_check_that_it_does_not_concern(told):
    watch, concerns = Watch(ALL, ROOT), Concerns(ALL)
    for step in steps(" >> ".join(told)):
        step.tool = "Bash"
        if step.kind == "command":
            others, marks = ALL.keys() - concerns.of(step), len(watch.fresh)
            found = [finding for finding in watch.before(step, others) if finding.counts]
            assert all((ALL[each.key]["kind"], each.state) == ("command", "applies") for each in found)
            watch.after(step, others)
            assert len(watch.fresh) == marks
        watch.after(step)


def test_a_line_that_only_mentions_a_command_concerns_no_check():
    concerns = Concerns({"k": normal(TESTS)})
    assert not concerns.of(*steps("$ grep -rn pytest docs | head && git log --grep commit"))
    assert concerns.of(*steps("$ cd api && uv run pytest")) == concerns.of(*steps("$ echo x > src/a.py")) == {"k"}
