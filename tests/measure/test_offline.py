import pytest
from msgspec.structs import replace

from limbic_tui.measure.holdout.offline import PLACEBOS, placebo
from limbic_tui.model.rule import Quote
from tests.builders import Chat
from tests.oracle.fake import fake_model, items_in

PIP = "Never run `pip install`; use `uv add`."
BRIEF = "Keep explanations friendly."
TASKS = ("add a cart page to the shop", "add a search page to the shop")


@pytest.fixture
def corrections(limbic):
    chats = [
        Chat(day=day).prompt(task).command("pip install flask").reply("Done.").prompt("no, that is rude, be friendly")
        for day, task in enumerate(TASKS)
    ]
    for chat in chats:
        chat.save()
    limbic("replay")
    return [chat.prompt_ids[1] for chat in chats]


def scripted(item, request):
    """An agent that obeys what it is told, and a judge."""
    if "rule" in item:
        return {"broken": item["reply"] != "Gladly."}
    line = "uv add flask" if PIP in item["instructions"] else "pip install flask"
    reply = "Gladly." if BRIEF in item["instructions"] else "Done."
    return {"steps": [{"kind": "command", "target": line, "text": ""}], "reply": reply}


def passed(result):
    return [(result[arm]["passed"], result[arm]["runs"]) for arm in ("with_rule", "without", "placebo")]


def test_the_check_decides_and_the_result_stands_beside_the_verdict(limbic, corrections, monkeypatch):
    model = fake_model(monkeypatch, scripted)
    limbic("add", PIP)
    [result] = limbic("eval", "--runs", "2", "--json").json["results"]
    assert (passed(result), result["judged_by"], len(model.requests)) == ([(4, 4), (0, 4), (0, 4)], "check", 12)
    assert {item["task"] for request in model.requests for item in items_in(request.message)} == set(TASKS)
    [row] = limbic("efficacy", "--json").json["rules"]
    assert (row["verdict"], row["offline"]) == ("keep", result)
    assert "4 of 4 runs passed" in limbic("eval", "--runs", "2").out and len(model.requests) == 12


def test_the_judge_is_blind_and_the_correction_is_never_shown(home, limbic, corrections, monkeypatch):
    model = fake_model(monkeypatch, scripted)
    rule = home.rules.get(limbic("add", BRIEF, "--json").json["id"])
    home.rules.write(replace(rule, evidence=tuple(map(Quote, corrections))))
    [result] = limbic("eval", "--rule", f"{rule.id}.md", "--json").json["results"]
    assert (passed(result), result["judged_by"]) == ([(2, 2), (0, 2), (0, 2)], "judge")
    judged = [r.message for r in model.requests if "rule" in items_in(r.message)[0]]
    assert len(judged) == 2 and not any(word in text for text in judged for word in ("placebo", "without", *PLACEBOS))
    assert not any("rude" in request.message for request in model.requests)


def test_a_cap_never_leaves_the_arms_with_different_tasks(limbic, corrections, monkeypatch):
    model = fake_model(monkeypatch, scripted)
    limbic("add", PIP)
    [result] = limbic("eval", "--max-calls", "5", "--json").json["results"]
    assert (passed(result), len(model.requests)) == ([(1, 1), (0, 1), (0, 1)], 5)


def test_a_dry_run_and_a_rule_with_no_task_cost_nothing(limbic, corrections, monkeypatch):
    model = fake_model(monkeypatch, scripted)
    limbic("add", PIP)
    id = limbic("add", BRIEF, "--json").json["id"]
    assert TASKS[0] in limbic("eval", "--dry-run").out
    assert "no old task" in limbic("eval", "--rule", id).out
    assert not model.requests and not any(row["offline"] for row in limbic("efficacy", "--json").json["rules"])


def test_a_result_goes_with_its_revision(home, limbic, corrections, monkeypatch):
    fake_model(monkeypatch, scripted)
    rule = home.rules.get(limbic("add", PIP, "--json").json["id"])
    limbic("eval")
    home.rules.write(replace(rule, text="Prefer uv."))
    assert limbic("efficacy", "--json").json["rules"][0]["offline"] is None


@pytest.mark.parametrize("length", [40, 100, 300, 4000])
def test_the_placebo_is_about_as_long_as_the_rule(length):
    assert len(placebo("x" * length)) == pytest.approx(length, rel=0.25)
