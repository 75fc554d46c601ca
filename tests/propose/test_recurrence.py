from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.propose.mining.recurrence import typed_again
from tests.propose.said import said


@given(st.lists(st.tuples(st.sampled_from([1, 2, 6]), st.sampled_from("abc")), max_size=12))
def test_retyping_agrees_with_counting_every_pair(prompts):
    events = sorted((said("use pnpm", session, month=month) for month, session in prompts), key=lambda event: event.ts)
    expected = [
        event
        for at, event in enumerate(events)
        if any(old.session != event.session and int(event.ts[5:7]) - int(old.ts[5:7]) < 2 for old in events[:at])
    ]
    assert list(typed_again(events, {event.id: ord(event.session) for event in events})) == expected
