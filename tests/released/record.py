"""Made `recorded/` and `home/`: `python -m tests.released.record`.

It is run against the released commit, 56832f8, and against no later one: a recording of later code would pin nothing.
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.released import frozen, signatures
from tests.released.driver import RECORDED, before_command, corrected_session, hook, printed, write, write_lines
from tests.released.servers import Hindsight
from tests.released.shapes import shape_of
from tests.released.tour import Tour

NODE_RULE = """---
status: accepted
date: 2026-02-03
accepted: 2026-02-04
size: 2
labels: correction
projects: -w-shop
signature: tabs spaces
---

## Proposed rule

Indent with tabs.

## Evidence (2 events)

- (-w-shop) no, tabs, not spaces
- (-w-shop) I said tabs
"""


@contextmanager
def new_person():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        user = Path(folder).resolve()
        for name in set(os.environ) - {"PATH", "LANG"}:
            patch.delenv(name)
        for name, path in {"HOME": "", "LIMBIC_HOME": ".limbic", "CLAUDE_CONFIG_DIR": ".claude"}.items():
            patch.setenv(name, str(user / path))
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        patch.chdir(user)
        yield user, patch


def save(name, data):
    write(RECORDED / f"{name}.json", json.dumps(data, indent=1, ensure_ascii=False) + "\n")


def record_signatures():
    save("commands", signatures.commands())
    save("methods", signatures.methods())


def record_output():
    """`filled` lists the arrays of objects that have elements without the demo's help, and so must have some."""
    with new_person() as (user, patch):
        on_demo = Tour(user, patch).take()
    with new_person() as (user, patch):
        alone = Tour(user, patch).take(with_demo=False)
    found = {}
    for line, document in on_demo.items():
        documents = [document, alone.get(line, document)]
        first, second = map(shape_of, documents)
        found[line] = {
            "filled": [path for path in first if path.endswith("[]") and first[path] == second.get(path) == {"object"}],
            "shape": {path: "|".join(sorted(types)) for path, types in shape_of(*documents).items()},
        }
    save("output", found)


def leave_a_node_home(home):
    def row(day, label, **more):
        where = {"project": "-w-shop", "sessionId": f"node-{day}"}
        return {"ts": f"2026-02-0{day}T09:00:00.000Z", **where, "label": label, **more}

    said = [row(1, "correction", text="no, tabs, not spaces"), row(2, "correction", text="I said tabs")]
    write_lines(home / "ledger.jsonl", [*said, row(3, "neutral", text="the footer is still blue")])
    given, held = row(5, "injected", given=["tabs.md"], held=[]), row(6, "injected", given=[], held=["tabs.md"])
    later = [row(5, "accept", text="looks good"), row(6, "rephrase", text="make the footer grey")]
    write_lines(home / "live-ledger.jsonl", [given, held, *later])
    write_lines(home / "corpus/labels.jsonl", [{"text": "the footer is still blue", "human": "fix_request"}])
    write(home / "rules/tabs.md", NODE_RULE)
    write(home / "rules/small-pulls.md", "---\nstatus: covered\nsize: 1\nsignature: small\n---\nKeep pulls small.\n")


def live(user, server):
    """Uses limbic until its home has every kind of state. Returns the id of the document whose deletion waits."""
    leave_a_node_home(user / ".limbic")
    sessions = [corrected_session(f"shop-{n}", frozen.SHOP, datetime(2026, 3, n, 9, tzinfo=UTC)) for n in (2, 3, 4)]
    for session in sessions:
        session.save()
    instructions = write(user / ".claude/CLAUDE.md", "# Mine\n\n## Commits\n\nSay why in the body.\n")
    write(user / "team/.git/HEAD", "ref: refs/heads/main\n")
    write(user / "team/.git/config", '[remote "origin"]\n\turl = git@example.com:acme/team.git\n')
    printed("replay", "--dream")
    settings = write(user / ".claude/settings.json", json.dumps(printed("install")))
    printed("install", "--write", "--yes", "--remind", "--section", "Commits", "--file", instructions)
    settings.unlink()  # it names this installation
    printed("add", "Never run `make clean`", "--level", "guard", "--holdout", "never")
    printed("share", printed("add", "Label both axes of a chart.")["id"], "--project", user / "team")
    printed("retest", printed("add", "Sort menus by use.")["id"])

    printed("config", "hindsight", server.url)
    printed("retain", frozen.SENT, "--project", frozen.SHOP)
    doomed = printed("retain", frozen.FORGOTTEN, "--project", frozen.SHOP)["id"]
    printed("sync")
    server.away = True
    printed("retain", frozen.WAITING, "--project", frozen.SHOP)
    printed("forget", doomed, "--yes")

    graduate = printed("add", frozen.GRADUATED)["id"]
    printed("relabel", sessions[0].prompts[2], "neutral")
    printed("reject", "use-pnpm-not-npm")
    printed("graduate", graduate, "--file", instructions, "--write", "--yes")

    hook("SessionStart", frozen.SHOP, frozen.COMPACTED, source="startup")
    before_command("make clean", frozen.SHOP, frozen.COMPACTED)
    transcript = corrected_session(frozen.COMPACTED, frozen.SHOP, datetime(2026, 3, 5, 9, tzinfo=UTC)).save()
    hook("PreCompact", frozen.SHOP, frozen.COMPACTED, transcript_path=str(transcript), trigger="auto")
    time.sleep(8)  # for the replay that the hook starts
    printed("replay")
    printed("pack", "home.limbic")
    return server.documents[frozen.FORGOTTEN]


def record_home():
    with new_person() as (user, _), Hindsight() as server:
        deletion = live(user, server)
        (user / "pack.json").write_bytes(gzip.decompress((user / "home.limbic").read_bytes()))

        def general(text):
            return text.replace(str(user), frozen.USER).replace(server.url, frozen.SERVER)

        shutil.rmtree(frozen.FROZEN, ignore_errors=True)
        write(frozen.FROZEN / ".gitattributes", "* -text\n")
        for path in user.rglob("*"):
            # `launch` names this installation, and is written again by every other.
            if path.is_file() and not path.name.endswith(("lock", "launch", "home.limbic")):
                parts = ["dot-" + part[1:] if part[0] == "." else part for part in path.relative_to(user).parts]
                write(frozen.FROZEN.joinpath(*parts), general(path.read_bytes().decode()))
        lines = ("events --all", "rules --all", "recall --all --withheld -n 100", "config hindsight", "projects")
        shown = {line: printed(*line.split()) for line in lines}
        arms = {
            rule["id"]: [rule[arm]["sessions"] for arm in ("given", "held")] for rule in printed("efficacy")["rules"]
        }
        save("home", json.loads(general(json.dumps({"shown": shown, "arms": arms, "deletion": deletion}))))


if __name__ == "__main__":
    for part in sys.argv[1:] or ("signatures", "output", "home"):
        {"signatures": record_signatures, "output": record_output, "home": record_home}[part]()
