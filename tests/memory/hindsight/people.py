"""People with a clone each of one repository, and what must hold for them with the mock and the real server alike."""

import os

from limbic_tui.decide.memories import edit
from limbic_tui.deliver.settings import change_setting
from limbic_tui.history import projects
from limbic_tui.memory import memories
from limbic_tui.memory.hindsight import banks
from limbic_tui.memory.hindsight.documents import document_id, uses
from limbic_tui.memory.recall import feedback, recall
from limbic_tui.memory.reflect import reflect
from limbic_tui.memory.retain import retain
from limbic_tui.model.memory import Memory
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget
from tests.hook.driver import repository


class Person:
    def __init__(self, root, name, url, remote="shop"):
        self.project = str(repository(root / name / remote, f"git@example.com:acme/{remote}.git").resolve())
        self.home = Home({**os.environ, "LIMBIC_HOME": str(root / name / "home")})
        change_setting(self.home, "hindsight", url)

    @property
    def bank(self):
        return banks.banks(self.home)[self.project]

    def retain(self, text, **more):
        return retain(self.home, text, self.project, **more).id

    def recall(self, query, **more):
        return [(each.text, each.by) for each in recall(self.home, query, self.project, **more).results]

    def backlog(self, number, **more):
        """Memories as replay leaves them: in the ledger, and not yet sent."""
        projects.register(self.home, self.project)
        texts = [f"Service {n} listens on port {8000 + n}." for n in range(number)]
        common = {"ts": self.home.stamp(), "project": self.project, **more}
        memories.keep(self.home, [Memory(id=f"m{n:08}", text=text, **common) for n, text in enumerate(texts)])
        return texts


def a_memory_is_shared_used_reworded_and_forgotten(root, url):
    a, b, other = Person(root, "a", url), Person(root, "b", url), Person(root, "c", url, "blog")
    id = a.retain("The job queue is SQS.", why="Redis lost jobs")
    assert a.recall("which queue") == [("The job queue is SQS.", "person")]
    assert b.recall("which queue") == [("The job queue is SQS.", "bank")]
    assert other.recall("which queue") == []
    assert b.home.ledger.all(Memory) == []

    digest = reflect(b.home, "which queue", b.project)
    assert digest.by == "digest" and "from the shared bank; why: Redis lost jobs" in digest.answer

    server = banks.server(a.home, 60)
    feedback(b.home, [id[:8]])
    feedback(a.home, [id])
    edit(a.home, id, "The job queue is Kafka.")
    a.recall("queue")
    assert b.recall("which queue") == [("The job queue is Kafka.", "bank")]
    assert len(uses(server.tags(a.bank, document_id(id)))) == 2

    theirs = b.retain("Invoices are rounded half up.")
    assert a.recall("rounded invoices") == [("Invoices are rounded half up.", "bank")]
    assert forget(a.home, theirs).unreached == forget(a.home, id).unreached == []
    assert server.listing(a.bank) == [] and b.recall("which queue") == []
