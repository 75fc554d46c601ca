"""Decodes the instruction files that the hook has asked for, since it reads only UTF-8 itself."""

import os
import shutil
from pathlib import Path

from limbic_tui.agents import instructions
from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files.decoded import FOLDER
from limbic_tui.model.redact import redact
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home


def discard_copies(home: Home) -> None:
    """The hook asks again for those that it still needs."""
    shutil.rmtree(hook_files.place(str(home.path), FOLDER), ignore_errors=True)


def answer_requests(home: Home) -> None:
    """Writes the text of each file that was asked for, and removes the copy of a file that is gone."""
    for copy in Path(hook_files.place(str(home.path), FOLDER)).glob("*.json"):
        request = quick_json.loads(hook_files.read(str(copy)))
        path = str(request.get("path", ""))
        if not os.path.isfile(path):
            copy.unlink(missing_ok=True)
        elif "text" not in request:
            write_atomic(copy, quick_json.dumps({**request, "text": redact(instructions.read(path))}).encode())
