"""Brings the hook's index of memories up to date, or removes it while automatic recall is off."""

import shutil

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files.places import RECALL_FOLDER
from limbic_tui.store.home import Home


def publish_memories(home: Home) -> None:
    """Writes the hook's index of memories, which exists only while automatic recall is on."""
    if home.config().recall:
        from limbic_tui.memory.hook_index import write_index  # slow to import, and most homes never need it

        write_index(home)
    else:
        shutil.rmtree(hook_files.place(str(home.path), RECALL_FOLDER), ignore_errors=True)
