"""For an agent that takes a plugin in place of hooks: a file that is all limbic's, with the hooks block on top."""

import json
from pathlib import Path
from typing import Any

from limbic_tui.install.editing.hook_entries import Block

OPENING = b"const SETTINGS = "


def parse(data: bytes | None) -> dict[str, Any]:
    """Raises ValueError for a file of the same name that is someone else's."""
    if not data:
        return {}
    if not data.startswith(OPENING):
        raise ValueError("limbic did not write it")
    return dict(json.loads(data.splitlines()[0].removeprefix(OPENING).rstrip(b";")))


def written(script: Path, block: Block) -> bytes | None:
    return OPENING + json.dumps({"hooks": block}).encode() + b";\n" + script.read_bytes() if block else None
