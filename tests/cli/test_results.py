import pytest

from limbic_tui import Limbic
from limbic_tui.api.encoding import to_json
from limbic_tui.model.config import Config
from limbic_tui.model.rule import Rule


@pytest.mark.parametrize("wrap", [lambda rule: rule, lambda rule: {"rules": [{"first": (rule,)}]}])
def test_json_refuses_an_internal_record_at_any_depth(wrap):
    with pytest.raises(TypeError, match="Rule is internal"):
        to_json(wrap(Rule(id="be-brief", text="Be brief.")))


def test_config_shows_every_setting(limbic):
    assert tuple(limbic("config", "--json").json) == Config.__struct_fields__


def test_the_class_replays_with_the_fields_of_the_command(limbic):
    assert Limbic().replay().keys() == limbic("replay", "--json").json.keys()


def test_the_class_brings_the_counts_up_to_date_before_it_measures(monkeypatch):
    refreshed = []
    monkeypatch.setattr("limbic_tui.measure.efficacy.refresh", refreshed.append)
    assert Limbic().efficacy()["rules"] == []
    assert len(refreshed) == 1


@pytest.mark.parametrize("command", [("replay",), ("replay", "--dream"), ("projects",)])
def test_a_file_that_is_set_aside_is_named_once(limbic, home, command):
    limbic("add", "Be brief.")
    state = home.path / "state" / "projects.json"
    state.parent.mkdir(exist_ok=True)
    state.write_text("{")
    told = limbic(*command).err
    [set_aside] = home.damaged()
    assert told.count(set_aside) == 1


def test_a_stopped_rule_shows_limbics_own_header_keys_under_extra(limbic, home):
    header = "version: 1\nstatus: accepted\ntested_since: 2026-01-05T00:00:00Z\nshared: brief 0a1b2c3d\nowner: Ada"
    home.rules.folder.mkdir(parents=True)
    home.rules.path("be-brief").write_text(f"---\n{header}\n---\nBe brief.\n")
    extra = limbic("efficacy", "be-brief", "--stop", "--json").json["extra"]
    assert extra == {"tested_since": "2026-01-05T00:00:00Z", "shared": "brief 0a1b2c3d", "owner": "Ada"}
