"""The action table agrees with the flows, the command line and the docs."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest

from limbic_tui.cli.main import limbic
from limbic_tui.console.actions import ACTIONS, GROUPS, key_table

ROOT = Path(__file__).parents[2]


def test_no_key_or_name_has_two_meanings():
    keys = [key for action in ACTIONS.values() for key in action.keys.split()]
    assert len(keys) == len(set(keys))
    assert len(ACTIONS) == sum(map(len, GROUPS.values()))
    assert "R" not in keys, "one Shift away from reject"


def test_each_action_has_its_flow_and_names_a_real_command():
    for action in ACTIONS.values():
        for flow in filter(None, (action.flow, action.memory_flow)):
            module, function = flow.split(".")
            assert callable(getattr(import_module(f"limbic_tui.console.flows.{module}"), function))
        if action.cli:
            _, name, *rest = action.cli.split()
            command = limbic.get_command(click.Context(limbic), name)
            assert {word for word in rest if word.startswith("-")} <= {o for p in command.params for o in p.opts}


def test_the_key_table_in_the_docs_is_current():
    page = (ROOT / "docs" / "console.md").read_text(encoding="utf-8")
    assert key_table() in page, "run: python scripts/screenshots.py"


@pytest.mark.slow
def test_every_screenshot_can_be_drawn(tmp_path):
    code = "import pathlib, sys; from scripts.screenshots import draw_all; draw_all(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", code, tmp_path / "drawn"], cwd=ROOT, check=True)
    drawn = {path.name for path in (tmp_path / "drawn").iterdir()}
    assert drawn == {path.name for path in (ROOT / "screenshots").glob("*.svg")} - {"offer.svg"}


def test_the_screenshots_link_to_nothing_outside():
    pictures = [path.read_text(encoding="utf-8") for path in (ROOT / "screenshots").glob("*.svg")]
    assert pictures
    for picture in pictures:
        assert picture.startswith("<svg")
        assert "://" not in picture.replace("http://www.w3.org/2000/svg", "")
