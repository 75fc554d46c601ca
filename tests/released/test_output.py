"""What release 0.1.0 printed with `--json`. Later releases may add fields, and never drop or retype one."""

from tests.released.driver import recorded
from tests.released.shapes import breaks, shape_of
from tests.released.tour import Tour


def test_every_command_prints_the_fields_that_it_printed(user, monkeypatch):
    documents, found = Tour(user, monkeypatch).take(), []
    for line, released in recorded("output").items():
        found += [f"{line}: {each}" for each in breaks(released["shape"], documents[line])]
        paths = shape_of(documents[line])
        found += [f"{line}: {path} has no element to check" for path in released["filled"] if path not in paths]
    assert not found, "\n".join(found)


def test_the_recording_covers_every_released_command():
    assert {line.split()[0] for line in recorded("output")} == set(recorded("commands")) - {"limbic"}


def test_the_comparison_allows_an_added_field_and_finds_a_dropped_or_retyped_one():
    released = {"$": "array", "$[]": "object", "$[].id": "string"}
    assert not list(breaks(released, [{"id": "a", "added": 1}]))
    for changed in ([{"id": "a"}, {}], [{}], [{"id": 1}], [{"id": None}], {"id": "a"}):
        assert list(breaks(released, changed))
