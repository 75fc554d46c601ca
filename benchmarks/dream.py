"""How dream's time and memory grow with the ledger.

    python benchmarks/dream.py [--prompts 200000]

Runs `limbic dream` as a whole process on an invented ledger, and on a tenth of it. Needs a Unix.
"""

import argparse
import os
import random
import subprocess
import sys
from itertools import accumulate
from tempfile import TemporaryDirectory

from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home

PROMPTS_A_MONTH = 5000
PROMPTS_A_SESSION = 10
LEADS = ("add a", "why is the", "no, use", "don't change the", "did you run the tests for", "update the docs on", "fix")
FILLER = ("the", "and", "in", "it", "should", "with", "to", "we", "test", "commit", "branch", "file")


def month(home: Home, number: int) -> None:
    """Lengths, word frequencies and chances of a lesson are spread about as in real histories."""
    draw = random.Random(number)
    words = ["".join(random.Random(n).choices("abcdefghiklmnoprstu", k=4 + n % 5)) for n in range(20_000)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(words))))
    ts = f"{2020 + number // 12}-{number % 12 + 1:02}-15T12:00:00.000Z"
    records = []
    for n in range(PROMPTS_A_MONTH):
        session, project = f"session-{number}-{n // PROMPTS_A_SESSION:026}", f"/work/{n // 500}"
        said = draw.choices(words, cum_weights=weights, k=int(draw.lognormvariate(1.9, 0.9)) + 1)
        text = f"{draw.choice(LEADS)} {' '.join(f'{word} {draw.choice(FILLER)}' for word in said)}"[:300]
        chance = round(min(draw.lognormvariate(-3.5, 1.4), 0.95), 3)
        label = Label("correction" if chance > 0.1 else "neutral", chance > 0.15, "invented", p_lesson=chance)
        where = {"ts": ts, "session": session, "project": project}
        records.append(Event(id=f"{number}-{n:032}", order=n % PROMPTS_A_SESSION, text=text, local=label, **where))
        if n % PROMPTS_A_SESSION == 0:
            records.append(Session(id=session, agent="claude", commands={"just test": 2}, **where))
    home.ledger.put(records)


def measure(prompts: int) -> tuple[float, float]:
    """CPU seconds and the peak of memory in MB."""
    with TemporaryDirectory() as folder:
        env = {"PATH": os.environ["PATH"], "HOME": folder}
        for number in range(max(prompts // PROMPTS_A_MONTH, 1)):
            month(Home(env), number)
        child = subprocess.Popen([sys.executable, "-m", "limbic_tui", "dream", "--quiet"], env=env)
        _, status, used = os.wait4(child.pid, 0)
    if status:
        raise SystemExit("limbic dream failed.")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prompts", type=int, default=200_000)
    prompts = parser.parse_args().prompts
    runs = {size: measure(size) for size in (prompts // 10, prompts)}
    for size, (seconds, memory) in runs.items():
        print(f"{size:9,} prompts  {seconds:6.1f} s  {memory:5.0f} MB")
    print(f"Ten times the prompts take {runs[prompts][0] / runs[prompts // 10][0]:.1f} times as long.")


if __name__ == "__main__":
    main()
