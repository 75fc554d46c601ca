from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.propose.mining.recurrence import repeated
from limbic_tui.text.remarks import remark
from tests.propose.said import said

PNPM, SQL = "no, use pnpm, not npm", "don't put sql in the handlers"


@given(st.lists(st.tuples(st.sampled_from([PNPM, SQL]), st.sampled_from("abc")), max_size=12))
def test_repeats_agree_with_counting_every_pair(prompts):
    events = sorted((said(text, session) for text, session in prompts), key=lambda event: event.ts)
    expected = {
        event.id
        for at, event in enumerate(events)
        if any(old.text == event.text and old.session != event.session for old in events[:at])
    }
    assert repeated([remark(event) for event in events]) == expected
