"""Secrets are typed everywhere that text gets in, and looked for everywhere that it goes."""

import gzip
import subprocess

import pytest

from tests.builders import Chat
from tests.hook.driver import Agent
from tests.model.secrets import SECRETS
from tests.oracle.fake import fake_model, plainest
from tests.systems import slow_except

TEXTS = [text for text, _ in SECRETS.values()]
ASKING = [
    ["replay", "--llm"],
    ["dream", "--llm"],
    ["stats", "--llm"],
    ["retrodict", "--llm"],
    ["curate", "--llm"],
    ["review", "--llm"],
    ["efficacy", "--llm"],
    ["reflect", "how do we deploy", "--llm"],
    ["eval", "--runs", "1"],
]


def leaked(text):
    return [kind for kind, (_, secret) in SECRETS.items() if secret in text]


def kept(home):
    return "\n".join(path.read_bytes().decode(errors="replace") for path in home.path.rglob("*") if path.is_file())


@pytest.fixture
def shop(user, monkeypatch):
    folder = user / "shop"
    subprocess.run(["git", "init", "-q", folder], check=True)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(params=slow_except([8, 1], 8))
def texts(request):
    """Every eighth secret, or all of them."""
    return TEXTS[:: request.param]


def test_none_reaches_a_model_its_cache_or_a_pack(home, shop, limbic, monkeypatch, texts):
    for day, text in enumerate(texts * 2):
        chat = Chat(cwd=shop, day=day).prompt(f"deploy with {text}").command(f"deploy {text}", text, fails=True)
        chat.edit(f"{shop}/deploy.sh", text).command(f"deploy {text}").reply(f"We decided to deploy with {text}")
        chat.prompt(f"no, from now on never deploy with {text}").save()
    (shop / "CLAUDE.md").write_text("".join(f"- Always deploy with {text}\n\n" for text in texts), encoding="utf-8")
    for number, text in enumerate(texts):
        (shop / f"{number}.txt").write_text(text, encoding="utf-8")

    def answer(item, request):
        least = plainest(item, request)
        return (
            least | {"label": "correction", "lesson": True, "rule": texts[item["id"] % len(texts)]}
            if "label" in least
            else least
        )

    model = fake_model(monkeypatch, answer)
    limbic("add", "Keep deploy scripts short.")
    assert [args for args in ASKING if limbic(*args).code] == []
    assert len({request.system for request in model.requests}) >= 5
    assert leaked("\n".join(request.message for request in model.requests)) == []
    assert leaked(kept(home)) == []
    assert limbic("pack", "all.limbic").code == 0
    assert leaked(gzip.decompress((shop / "all.limbic").read_bytes()).decode()) == []


def test_none_is_kept_from_a_rule_a_fact_or_a_question(home, shop, limbic, texts):
    for text in texts:
        limbic("add", f"Never deploy with {text}")
        limbic("retain", f"We deploy with {text}", "--why", text)
        limbic("recall", f"deploy {text}")
    assert limbic("recall", "deploy", "--json").json
    assert leaked(kept(home)) == []


def test_none_is_kept_by_the_hook(home, shop, limbic):
    limbic("add", "Never run `rollout`", "--level", "guard", "--holdout", "never")
    limbic("add", "After editing code, run `make test` before you finish", "--level", "guard")
    agent = Agent(home, shop)
    agent.start()
    for text in TEXTS:
        agent.send("UserPromptSubmit", prompt=f"deploy with {text}")
        assert agent.bash(f"rollout {text}" if "\n" not in text and '"' not in text else f"rollout '{text}'")
        agent.bash(f"make test {text}", "PostToolUse")
        agent.stop(reply=text)
    limbic("replay")
    assert leaked(kept(home)) == []


def test_none_is_kept_in_the_crash_log(home, limbic, monkeypatch):
    def crash(self):
        raise ValueError("\n\n".join(sorted(TEXTS, key=lambda text: "BEGIN RSA" in text)))

    monkeypatch.setattr("limbic_tui.store.rules.RuleFolder.load", crash)
    ran = limbic("rules")
    assert (ran.code, (home.path / "crash.log").exists()) == (3, True)
    assert leaked(kept(home) + ran.err) == []
