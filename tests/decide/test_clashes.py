from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.decide.clashes import Suspects
from limbic_tui.decide.doubts import MOST_CLASHES, beside, every_doubt, opposed
from limbic_tui.model.rule import Rule
from limbic_tui.propose.derive import check_from
from limbic_tui.text.twins import twins

FORMS = ("Never use {} {}.", "Always use {} {}.", "Use `{}`, not `{}`.", "Do not add {} to {}.", "Add {} and {}.")
WORDS = ("npm", "pnpm", "comments", "tests", "semicolons")
sentences = st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(WORDS), st.sampled_from(WORDS))


def accepted(number, text, scope="global"):
    return Rule(id=f"rule-{number}", text=text, status="accepted", scope=scope, check=check_from(text))


@given(st.lists(st.tuples(sentences, st.sampled_from(["global", "/w/shop", "/w/blog"])), max_size=8))
def test_the_index_misses_no_clash_that_comparing_all_pairs_finds(said):
    rules = [accepted(number, *each) for number, each in enumerate(said)]
    suspects = Suspects(rules)
    for rule in rules:
        suspects.add(rule)
    for rule in rules:
        others = beside(rule, rules)
        clashing = {other.id for other in (*opposed(rule, others), *twins([rule, *others])[rule.id])}
        assert clashing <= {other.id for other in suspects.of(rule)} <= {other.id for other in others}


def test_copies_of_a_rule_give_a_few_warnings_each(home):
    found = every_doubt(home, [accepted(number, "Be brief.") for number in range(40)])
    assert sum(doubt.message.startswith("rule-39 repeats") for doubt in found) == MOST_CLASHES
