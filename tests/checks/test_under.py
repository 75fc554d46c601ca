"""A check that is only for a part of the project."""

import pytest

from limbic_tui.checks.language import describe
from limbic_tui.checks.samples import fires, flaw
from limbic_tui.core.step import Step

NPM = {"kind": "command", "never": "npm"}
PRINT = {"kind": "content", "never": "print("}
LOCKS = {"kind": "path", "never": "*.lock"}
TESTS = {"kind": "sequence", "after": "*.py", "run": "pytest"}


def run(line, cwd="/project"):
    return Step("command", command=line, cwd=cwd, outcome="ok")


def edit(path):
    return Step("edit", path=path, text="print(1)", outcome="ok")


@pytest.mark.parametrize(
    "check, inside, outside",
    [
        (NPM, [run("cd api && npm i")], [run("npm i")]),
        (NPM, [run("npm i", "/project/api/src")], [run("cd ../web && npm i", "/project/api")]),
        (PRINT, [edit("api/a.py")], [edit("web/api/a.py")]),
        (LOCKS, [edit("api/uv.lock")], [edit("uv.lock")]),
        (TESTS, [edit("api/a.py"), Step("stop")], [edit("web/a.py"), Step("stop")]),
    ],
)
def test_it_fires_only_there(check, inside, outside):
    narrowed = check | {"under": ["/api/"]}
    assert fires(narrowed, inside) and not fires(narrowed, outside) and fires(check, outside)
    assert not flaw(narrowed) and "only under" in describe(narrowed)


def test_what_is_owed_there_may_be_done_anywhere():
    assert not fires(TESTS | {"under": ["/api/"]}, [edit("api/a.py"), run("pytest"), Step("stop")])
