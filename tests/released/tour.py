"""Runs every command with `--json`, on the demo and on a small history of its own beside it.

Nothing here names a rule, session or project of the demo, which may change.
"""

import json
import os
import shlex
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.released.driver import (
    OWN_PROCESS,
    before_command,
    corrected_session,
    git,
    hook,
    printed,
    proposal,
    repository,
    write,
    write_lines,
)
from tests.released.servers import Hindsight, Model

INSTRUCTIONS = "# Shop\n\n- Never run `npm install`.\n\n## Commits\n\nWrite commit messages as Conventional Commits.\n"
MAY_FIND_SOMETHING = (0, 1)


class Tour:
    def __init__(self, user, patch):
        self.user, self.patch, self.documents = user, patch, {}

    def see(self, line, codes=(0,), note="", **values):
        """Keeps the output under `line`, in which a word in capitals stands for one of `values`."""
        name = f"{line} ({note})" if note else line
        assert name not in self.documents, name
        self.documents[name] = printed(*(values.get(word, word) for word in shlex.split(line)), codes=codes)
        return self.documents[name]

    def take(self, with_demo=True):
        """Returns each command's output, by its command line."""
        if with_demo:
            for name, value in self.see("demo --keep DIR", DIR=self.user / "demo")["environment"].items():
                self.patch.setenv(name, value)
        self.shop = repository(self.user / "shop")
        self.patch.chdir(self.shop)
        write(self.shop / "CLAUDE.md", INSTRUCTIONS)
        with Model() as model:
            for name, value in model.environment.items():
                self.patch.setenv(name, value)
            for part in (self.history, self.rules, self.set_up, self.review, self.memory, self.reports):
                part()
            for part in (self.with_a_model, self.moving_rules, self.shared_memory, self.data):
                part()
        return self.documents

    def history(self):
        now = datetime.now(UTC)
        self.sessions = [corrected_session(f"shop-{n}", self.shop, now - timedelta(days=40 - 6 * n)) for n in range(6)]
        paths = [session.save() for session in self.sessions]
        for name in ("blog", "wiki"):
            corrected_session(name, f"/w/{name}", now - timedelta(days=3)).save()
        self.see("replay --transcript PATH", PATH=paths[0])
        self.see("replay")
        self.see("dream")
        self.see("replay --dream")
        self.see("replay SESSION", SESSION="shop-5")
        for line in ("events", "events --all", "events --lessons", "events --project shop", "projects"):
            self.see(line)
        for session in self.sessions[:2]:
            printed("relabel", session.prompts[2], "accept")
        self.see("relabel EVENT correction --lesson", EVENT=self.sessions[0].prompts[1])

    def rules(self):
        self.guard = self.see("add TEXT --level guard --holdout never", TEXT="Never run `make clean`")["id"]
        corrections = {session.prompts[1] for session in self.sessions}
        mined = next(r for r in printed("rules") if r["kind"] == "correction" and corrections & set(r["evidence"]))
        self.mined = printed("accept", mined["id"], "--both")["id"]
        self.checked = self.see("add TEXT --project shop", TEXT="Never run `pnpm add`")["id"]
        self.plain = self.see("add TEXT", TEXT="Name colours after birds.")["id"]
        self.see("accept ID", ID=proposal("label-charts", "Label both axes of a chart."))
        self.see("accept ID --holdout 0.3 --instead", ID=proposal("sort-menus", "Sort menus by use."))
        self.see("reject ID", ID=proposal("rhyme", "Make headings rhyme."))
        self.see("undo")
        self.see("undo --redo")
        proposal("short-titles", "Keep page titles short.")
        self.see("rules")
        self.see("rules --all")
        self.see("rules ID", ID=self.guard)
        self.see("rules ID", note="with evidence", ID=self.mined)
        self.see("backtest ID", ID=self.checked)
        self.see("brief")
        self.see("brief --project shop --text")

    def set_up(self):
        self.see("install")
        self.see("install --memory")
        self.see("install --agent codex")
        self.see("install --agent gemini")
        self.see("install --agent opencode")
        self.see("install --write --yes")
        self.see("install --write --yes --remind --section Commits")
        self.see("install --write --yes --memory --predict")
        self.see("install --check", MAY_FIND_SOMETHING)
        hook("SessionStart", self.shop, "live", source="startup")
        before_command("make clean", self.shop, "live")
        self.see("allow RULE --session live", RULE=self.guard)
        printed("replay")
        self.see("doctor", MAY_FIND_SOMETHING)
        for line in ("config", "config max_rules", "config max_rules 2"):
            self.see(line)
        self.see("brief", note="over budget")
        self.see("config max_rules --reset")
        served = subprocess.run([*OWN_PROCESS, "serve", "--json"], input=b"", capture_output=True, check=True)
        self.documents["serve"] = json.loads(served.stdout or "null")

    def review(self):
        printed("add", "No console.log in src/")
        printed("add", "Write commit messages as Conventional Commits.", "--project", "shop")
        write(self.shop / "src/cart.js", "console.log(total)\n")
        self.see("review", (1,))
        git(self.shop, "add", "src")
        self.see("review --staged", (1,))
        self.see("review HEAD", (1,))
        self.see("review --message FILE", (1,), FILE=write(self.user / "message", "wip\n"))
        for line in ("commits", "commits --project shop", "curate", "curate --propose"):
            self.see(line)

    def memory(self):
        fact = "Staging deploys need the VPN"
        id = self.see("retain TEXT --why audits --who Ada --when 2026-03-01 --file src/cart.js", TEXT=fact)["id"]
        self.see("retain TEXT --kind decision", TEXT="Invoices are rounded half up")
        for line in ("retain --pin ID", "retain --unpin ID", "retain --approve ID", "recall --used ID"):
            self.see(line, ID=id)
        self.see("retain --edit ID TEXT", ID=id, TEXT="Staging deploys need the office VPN")
        for line in ("recall", "recall staging", "recall staging --all --withheld", "reflect staging deploys"):
            self.see(line)
        self.see("learn")
        self.see("learn --depth full")

    def reports(self):
        for line in ("status", "stats", "audit", "profile", "retrodict", "retrodict --online", "efficacy"):
            self.see(line)
        self.see("efficacy ID", ID=self.checked)
        self.see("audit --split-date DAY", DAY=(datetime.now(UTC) - timedelta(days=25)).date())
        self.see("audit --project shop -o FILE", FILE=self.user / "audit.md")
        self.see("profile --project shop -o FILE", FILE=self.user / "profile.md")
        self.see("premortem add a date picker")
        busiest = max(printed("projects"), key=lambda project: project["sessions"])["id"]
        self.see("premortem fix the failing test --project DIR", DIR=busiest)
        self.see("export -o -")
        self.see("export -o FILE", FILE=self.user / "strategies.md")
        self.see("calibrate")
        self.see("calibrate --sample --size 5")
        corpus = write_lines(self.user / "corpus.jsonl", [{"text": "no, use pnpm, not npm", "human": "correction"}])
        self.see("calibrate --corpus FILE", FILE=corpus)

    def with_a_model(self):
        self.see("replay --project shop --dry-run")
        self.see("replay --project shop --llm --no-dream")
        for line in ("stats --project shop", "efficacy --project shop", "retrodict --project shop", "curate"):
            self.see(f"{line} --llm")
        self.see("calibrate --llm --repeats 2")
        self.see("reflect staging deploys --llm")
        self.see("review --llm", (1,))
        self.see("eval --rule ID --dry-run", ID=self.mined)
        self.see("eval --rule ID", ID=self.mined)
        self.see("eval --rule ID", note="nothing to try it on", ID=self.plain)
        self.see("dream --llm")
        self.see("status", note="after a model was used")

    def moving_rules(self):
        self.see("share ID", ID=self.checked)
        self.see("graduate ID", ID=self.plain)
        self.see("graduate ID --write --yes", ID=self.plain)
        self.see("retest")
        self.see("retest ID", ID=self.plain)
        self.see("retest ID --write --yes", ID=self.plain)
        self.see("efficacy ID --stop", ID=self.plain)
        self.see("retest ID --retire", ID=self.plain)

    def shared_memory(self):
        with Hindsight() as server:
            printed("config", "hindsight", server.url)
            server.away = True
            self.see("sync", (1,), note="server away")
            self.see("status", note="writes wait")
            server.away = False
            self.see("sync")
            self.see("sync --again")
            printed("config", "hindsight", "off")

    def data(self):
        pack = self.user / "home.limbic"
        self.see("pack FILE", FILE=pack)
        self.see("projects --merge wiki blog --yes")
        self.see("forget ID --yes", ID=self.sessions[1].prompts[1])
        self.see("forget --session ID --yes", ID="shop-2")
        self.see("forget --project blog --yes")
        self.see("forget --resume /w/blog")
        self.see("uninstall --yes")
        self.patch.setenv("LIMBIC_HOME", str(Path(os.environ["HOME"], "other-machine")))
        self.see("merge FILE --yes", FILE=pack)
