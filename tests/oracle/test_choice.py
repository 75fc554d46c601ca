"""Which back end a run uses."""

import json
import os
import sys

import pytest

from limbic_tui.oracle.cache import AnswerFolder
from limbic_tui.oracle.report import Spend
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.store.config import write_setting
from limbic_tui.store.home import Home
from tests.oracle.fake import install
from tests.oracle.test_asking import ITEMS, QUESTION

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for the clients are shell scripts")
TRANSCRIPTS = {"claude": ".claude/projects/shop/{}.jsonl", "codex": ".codex/sessions/2026/01/01/rollout-{}.jsonl"}


def person(user, *clients, **env):
    for name in clients:
        install(user / ".local/bin", name=name)
    return Home({"HOME": str(user), **env})


def sessions(user, agent, times):
    for time in times:
        path = user / TRANSCRIPTS[agent].format(time)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{}\n")
        os.utime(path, (time, time))


def chosen(home, model=None):
    return oracle_for(home, model=model).report()


@pytest.mark.parametrize(
    ("setting", "key", "name"),
    [
        ("auto", "k", "sdk"),
        ("auto", " ", "claude"),
        ("claude", "k", "claude"),
        ("sdk", "", "none"),
        ("codex", "k", "none"),
    ],
)
def test_a_key_or_the_setting_picks_the_back_end(user, setting, key, name):
    home = person(user, "claude", ANTHROPIC_API_KEY=key)
    write_setting(home.config_file, "backend", setting)
    assert chosen(home).backend == name


def test_auto_takes_the_installed_client_with_most_recent_sessions(user):
    sessions(user, "claude", range(1, 60))
    sessions(user, "codex", range(100, 120))
    assert chosen(person(user, "claude")).backend == "claude"
    home = person(user, "codex", "gemini", ANTHROPIC_API_KEY="k")
    assert (chosen(home).backend, chosen(home).vendor, chosen(home).model) == ("codex", "OpenAI", "gpt-6-luna")
    assert chosen(home, model="sonnet").backend == "sdk"
    sessions(user, "claude", range(200, 220))
    assert chosen(home).backend == "sdk"


def test_a_home_that_has_used_anthropic_keeps_to_it(user):
    home = person(user, "claude", "codex")
    sessions(user, "codex", range(1, 5))
    AnswerFolder(home).record(Spend(1, 100, 10, 0.01))
    assert chosen(home).backend == "claude"
    (user / ".local/bin/claude").unlink()
    assert chosen(home).backend == "none"


def test_auto_stays_with_the_client_that_has_answered(user):
    home = person(user, CODEX_API_KEY="k")
    done = {"type": "turn.completed", "usage": {"input_tokens": 100}}
    install(user / ".local/bin", f"echo '{json.dumps(done)}'", "codex")
    oracle_for(home, max_calls=1).ask(QUESTION, ITEMS)
    sessions(user, "claude", range(1, 5))
    assert chosen(person(user, "claude")).backend == "codex"


def test_a_login_that_the_client_renews_is_kept(user):
    home = person(user)
    login = user / ".codex/auth.json"
    login.parent.mkdir(exist_ok=True)
    login.write_text('{"tokens": {"refresh_token": "old"}}')
    os.utime(login, (1, 1))
    install(user / ".local/bin", 'cd "$CODEX_HOME"; sed s/old/new/ auth.json > next; mv next auth.json', "codex")
    assert chosen(home).on_subscription
    oracle_for(home, max_calls=1).ask(QUESTION, ITEMS)
    assert json.loads(login.read_text()) == {"tokens": {"refresh_token": "new"}}


def test_a_clients_broken_settings_are_named(user):
    home = person(user, "codex")
    (user / ".codex").mkdir(exist_ok=True)
    (user / ".codex/config.toml").write_text("model = ")
    oracle = oracle_for(home)
    oracle.ask(QUESTION, ITEMS)
    assert "config.toml cannot be read" in oracle.report().error
