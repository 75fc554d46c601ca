"""Times capture, and prints a random sample of the memories that it keeps, to be read.

python -m benchmarks.capture HISTORIES [--sample N] [--seed N]
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from limbic_tui.detect.events import events_of
from limbic_tui.memory.capturing.statements import capture
from limbic_tui.memory.consolidating.merge import consolidated
from limbic_tui.memory.merged import standing
from training.corpus import transcripts_of


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("histories", type=Path)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    kept, items, seconds, sessions = [], 0, 0.0, 0
    for history in sorted(path for path in options.histories.iterdir() if path.is_dir()):
        found = {}
        for transcript in transcripts_of(history):
            events = events_of(transcript, history.name)
            start = time.process_time()
            found = {memory.id: memory for memory in capture(transcript, history.name, events)} | found
            seconds += time.process_time() - start
            items += sum(len(turn.steps) + bool(turn.prompt) for turn in transcript.turns)
            sessions += 1
        kept += standing(consolidated(list(found.values())))
    for number, memory in enumerate(random.Random(options.seed).sample(kept, min(options.sample, len(kept))), 1):
        print(f"{number:3} {memory.topic:10} {memory.text}")
    print(f"{len(kept)} kept of {sessions:,} sessions: {dict(Counter(memory.topic for memory in kept).most_common())}")
    print(f"{items:,} prompts and steps in {seconds:.1f} s: {1000 * seconds / items:.3f} ms each")


if __name__ == "__main__":
    main()
