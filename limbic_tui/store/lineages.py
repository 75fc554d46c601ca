"""What is kept beside the rule files to know each rule, and each edit of it, on any machine."""

from enum import IntEnum

from msgspec import Struct, field

from limbic_tui.store.home import Home


class Weight(IntEnum):
    """How much the person has had to do with a part of a rule. In a merge the weightier stands, then the later."""

    UNTOUCHED = 0
    SEEN = 1  # they changed another part
    ACCEPTED = 2  # they had the rule in force with it
    EDITED = 3


class Edit(Struct, frozen=True, omit_defaults=True):
    """How one part of a rule came to have its value."""

    mark: str = ""  # a fingerprint of the value
    weight: Weight = Weight.UNTOUCHED
    at: str = ""
    over: frozenset[str] = frozenset()  # the times of the edits that the person had before them when they made it


class Lineage(Struct, frozen=True, omit_defaults=True):
    names: frozenset[str] = frozenset()
    changed: str = ""  # when the person last decided or edited it; "" for a proposal that they have not touched
    seen: str = ""  # its `decision` and scope when it was last looked at, which shows an edit by hand
    created: str = ""  # tells it from a later rule in a file of the same name
    in_force: bool = False
    edits: dict[str, Edit] = field(default_factory=dict)  # by part. Format 1 has none


class Lineages(Struct):
    """`gone` are rules that the person took out of force and that have no file any more. They stay out of force."""

    rules: dict[str, Lineage] = field(default_factory=dict)
    gone: list[Lineage] = field(default_factory=list)


def read_lineages(home: Home) -> Lineages:
    return home.load("lineages", Lineages, Lineages())


def write_lineages(home: Home, found: Lineages) -> None:
    if found != read_lineages(home):
        home.save("lineages", found)
