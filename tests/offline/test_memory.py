"""Memory in the real Claude Code."""

from limbic_tui.model.memory import Memory, Recall
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, until
from tests.offline.terminal import Terminal

DECISION = "We decided to use SQS for the job queue, because Redis lost jobs."


@offline("claude")
def test_a_decision_comes_back_after_compaction(box):
    box.limbic("install", "--write", "--yes")
    box.api.script += [{"when": "SQS", "text": "Noted well."}, {"when": "go on", "text": "Going on."}]
    with Terminal(box, CLAUDE) as terminal:
        terminal.wait("❯")
        terminal.say(DECISION)
        terminal.wait("Noted well.")
        terminal.say("/compact")
        terminal.wait("Compacted")
        terminal.say("go on")
        terminal.wait("Going on.")
    request = next(request for request in box.sent() if '"go on' in request)
    assert request.count(DECISION) == 1 and DECISION in request.partition("before it was compacted")[2]


@offline("claude")
def test_the_agent_recalls_and_retains_through_mcp(box):
    box.limbic("install", "--write", "--yes", "--memory")
    box.limbic("config", "recall", "off")  # so that it can arrive only through the server
    kept = box.limbic("retain", DECISION)
    box.api.script += [
        {"when": "add a job", "tool": "mcp__limbic__recall", "input": {"query": "job queue"}},
        {"when": "Redis lost", "tool": "mcp__limbic__retain", "input": {"text": "Workers retry five times."}},
        {"when": "retry five", "text": f"I went by {kept['id']}."},
    ]
    box.run(CLAUDE, "-p", "add a job", "--allowedTools", "mcp__limbic")
    first, second, _ = box.sent()
    assert DECISION not in first and DECISION in second
    home = Home(box.env)
    assert [(memory.project, memory.unapproved) for memory in home.ledger.all(Memory)] == [
        (str(box.project), False),
        (str(box.project), True),
    ]
    until(lambda: [each.used for each in home.ledger.all(Recall)] == [(kept["id"],)], "the use to be counted")

    box.limbic("config", "recall", "on")
    box.run(CLAUDE, "-p", "hello")
    assert DECISION in box.sent()[0]
