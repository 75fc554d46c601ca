"""Times the labeller: `python -m benchmarks.labels HISTORIES`, where HISTORIES holds a folder for each history."""

import sys
from pathlib import Path
from time import process_time

from limbic_tui.detect.events import events_of
from limbic_tui.detect.labelling.exchange import Exchange, exchanges_of
from limbic_tui.detect.labelling.labeller import judge
from limbic_tui.model.transcript import Prompt
from training.corpus import transcripts_of


def main(folder: Path) -> None:
    start = process_time()
    judge([Exchange(Prompt("", "", "hello"))])
    print(f"loading the weights and the cues: {(process_time() - start) * 1000:.0f} ms")
    labelling = whole = prompts = 0
    for history in sorted(path for path in folder.iterdir() if path.is_dir()):
        transcripts = transcripts_of(history)
        start = process_time()
        for transcript in transcripts:
            events_of(transcript, "")
        middle = process_time()
        prompts += sum(len(judge(exchanges_of(transcript))) for transcript in transcripts)
        whole, labelling = whole + middle - start, labelling + process_time() - middle
    for title, seconds in (("labels", labelling), ("events, with excerpts and redaction", whole)):
        print(f"{title}: {seconds:.1f} s of CPU for {prompts:,} prompts, {seconds / prompts * 1000:.2f} ms each")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
