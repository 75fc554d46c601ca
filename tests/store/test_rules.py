import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.model.rule import KINDS, LEVELS, STATUSES, Link, Quote, Rule, Seal, Section, sentence_of
from limbic_tui.model.text import one_line, printable
from limbic_tui.store.rule_format import parse, render

FILE = """---
version: 1
status: accepted
scope: global
level: guard
holdout: 0.1
check:
  kind: command
  never: [npm]
---

Use pnpm, not npm, café.

## Evidence

- 2026-03-12 `e1` no, pnpm
"""
AWKWARD = st.sampled_from(["---", "## Evidence", "\\## Notes", "\n", "a: b", "`", "- x", "no", "1e3", "*a", "é"])
TEXTS = st.lists(AWKWARD | st.text(max_size=8), max_size=8).map("".join).map(printable)
RULES = st.builds(
    Rule,
    id=st.just("r"),
    text=TEXTS.filter(str.strip).map(sentence_of),
    status=st.sampled_from(STATUSES),
    kind=st.sampled_from(KINDS),
    level=st.sampled_from(LEVELS),
    holdout=st.sampled_from([None, 0.0, 0.25]),
    check=st.none() | st.fixed_dictionaries({"never": st.lists(TEXTS.map(one_line)), "ask": st.booleans()}),
    evidence=st.lists(st.builds(Quote, st.just("e:1"), st.just("2026-01-02"), TEXTS.map(one_line))).map(tuple),
    advice=TEXTS.map(one_line),
    rank=st.floats(0, 100),
    created=st.just("2026-01-02T03:04:05.000Z"),
)


@given(RULES)
def test_a_rule_reads_back_as_it_was_written(rule):
    assert parse("r", render(rule)) == rule


@given(st.integers(0, len(FILE)), st.integers(0, 20), TEXTS)
def test_any_damage_gives_a_rule_or_a_reason(start, length, noise):
    try:
        assert parse("r", FILE[:start] + noise + FILE[start + length :]).text
    except ValueError as error:
        assert str(error)


def saved(home, data, name="r.md"):
    home.rules.folder.mkdir(parents=True, exist_ok=True)
    (home.rules.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return home.rules.load()


@pytest.mark.parametrize(
    "data",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("utf-16-be"),
        FILE.encode("cp1252"),
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "  \n"),
        "\n\n" + FILE,
        FILE.replace("  kind", "\tkind").replace("  never", "\tnever"),
        FILE.replace("status: accepted", "Status:\tACCEPTED").replace("global", "Global"),
        FILE.replace("0.1", "10%"),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(home, data):
    assert saved(home, data).rules == [parse("r", FILE)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE.replace("accepted", "acepted"), "status is 'acepted'"),
        (FILE.replace("level:", "levle:"), "did you mean level"),
        (FILE.replace("[npm]", "[npm"), "line 10"),
        (FILE.replace("version: 1", "version: 99"), "upgrade limbic"),
        (FILE.replace("scope: global", "status: rejected"), "'status' twice"),
        (FILE.replace("0.1", "7"), "holdout takes a share"),
        (FILE.replace("[npm]", "[" * 5000), "nest"),
        (FILE.replace("[npm]", "*npm"), "alias"),
        (FILE.replace("Use pnpm, not npm, café.", ""), "no sentence"),
        (FILE.replace("café", "x" * 5000), "the limit is 4,000"),
        (FILE.encode("cp1252") + b"\x81", "line 12 is not UTF-8"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(home, data, cause):
    [broken] = saved(home, data).broken
    assert broken.file.endswith("r.md")
    assert cause in broken.reason


def test_a_file_that_is_not_loaded_is_listed_with_the_reason(home, limbic):
    saved(home, FILE)
    saved(home, FILE, "suffix.txt")
    saved(home, FILE.replace("---", "", 1), "header.md")
    listed = limbic("rules", "--json")
    assert [rule["id"] for rule in listed.json] == ["r"]
    assert "suffix.txt: only files whose name ends in .md" in listed.err
    assert "header.md: it needs a header" in listed.err


def test_what_the_person_added_survives_a_rewrite(home):
    [rule] = saved(home, FILE.replace("version: 1", "ticket: AB-12") + "\nAsk the platform team first.\n").rules
    home.rules.write(rule)
    text = home.rules.path("r").read_text(encoding="utf-8")
    assert "ticket: AB-12" in text
    assert "Ask the platform team first." in text


def test_limbics_own_header_keys_become_fields_and_are_written_back_the_same():
    own = "mined: local 0a1b\nshared: my rule 2c3d\nsection:\n  file: /a.md\n  heading: Commits\nfile: /b.md\n"
    rule = parse("r", FILE.replace("version: 1\n", f"{own}ticket: AB-12\n"))
    assert (rule.seal, rule.link) == (Seal("local", "0a1b"), Link("my rule", "2c3d"))
    assert (rule.section, rule.graduated_to, rule.extra) == (Section("/a.md", "Commits"), "/b.md", {"ticket": "AB-12"})
    assert own in render(rule)


def test_a_persons_key_that_only_has_the_name_of_limbics_is_kept():
    rule = parse("r", FILE.replace("version: 1", "section: tooling\nshared: true\nlink: the wiki"))
    assert (rule.section, rule.link) == (None, None)
    assert parse("r", render(rule)).extra == {"section": "tooling", "shared": True, "link": "the wiki"}


def test_a_rule_for_a_repository_stays_readable_by_the_first_release():
    assert render(parse("r", FILE), shared=True).startswith("---\nversion: 1\n")
