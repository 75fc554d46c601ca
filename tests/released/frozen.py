"""The home that release 0.1.0 left in `home/`, with the person's files around it. All of it is invented.

A leading dot is stored as `dot-`, so that neither git nor an agent takes these files for its own.
"""

import gzip
from pathlib import Path

FROZEN = Path(__file__).parent / "home"
# These stand, in the frozen files, for the person's folder and for the Hindsight server.
USER, SERVER = "/home/demo", "http://hindsight.invalid"
SHOP = "/w/shop"
COMPACTED = "compacted"  # the session that is between PreCompact and its next SessionStart
SENT, WAITING, FORGOTTEN = "The job queue is SQS.", "Staging deploys need the VPN.", "The old shop ran on Perl."
GRADUATED = "Name colours after birds."


def filled_in(text, user, server):
    return text.replace(USER, user.as_posix()).replace(SERVER, server)


def thaw(user, server):
    for path in FROZEN.rglob("*"):
        if path.is_file() and path.name != ".gitattributes":
            copy = user.joinpath(*(part.replace("dot-", ".", 1) for part in path.relative_to(FROZEN).parts))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(filled_in(path.read_bytes().decode(), user, server).encode())
    (user / "home.limbic").write_bytes(gzip.compress((user / "pack.json").read_bytes()))
