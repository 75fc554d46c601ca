"""Replay, then dream: the one way from the agents' transcripts to proposals in the Inbox."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from limbic_tui.model.progress import Progress
from limbic_tui.replay.run import Replayed, replay
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.dream.after_replay import ModelRun
    from limbic_tui.dream.local import Dreamed
    from limbic_tui.oracle.asking import Oracle

When = Literal["always", "if new", "never"]


class Ran(NamedTuple):
    """What each step did. With an oracle the dream is part of `by_model`, and `dreamed` is None."""

    replayed: Replayed
    dreamed: "Dreamed | None" = None
    by_model: "ModelRun | None" = None


def replay_and_dream(
    home: Home,
    progress: Progress | None = None,
    dream: When = "always",
    *,
    oracle: "Oracle | None" = None,
    transcript: str | None = None,
    folder: str | None = None,
    project: str | None = None,
) -> Ran:
    """Reads what is new, and then proposes rules, with the help of the `oracle` if there is one.

    "if new" dreams only if a transcript changed or there are no rules yet. The later steps are imported when they are
    needed, so that a plain `limbic replay` starts quickly.
    """
    progress = progress or Progress()
    replayed = replay(home, progress, transcript, folder, project)
    dreaming = dream == "always" or (dream == "if new" and (replayed.files > 0 or not home.rules.all()))
    if oracle:
        from limbic_tui.dream.after_replay import read_and_dream

        return Ran(replayed, by_model=read_and_dream(home, oracle, dreaming, project, source=transcript or folder))
    if not dreaming or progress.cancelled:
        return Ran(replayed)
    from limbic_tui.dream.unchanged import dream_if_changed

    return Ran(replayed, dream_if_changed(home, progress))


def first_cards(home: Home, progress: Progress) -> bool:
    """Proposes rules from the latest prompts of a long history that is still unread. False if it has none such."""
    from limbic_tui.dream import local
    from limbic_tui.replay.glance import glance

    return glance(home, progress) and local.dream(home, progress).proposed > 0
