"""What a test may need of the system that runs it."""

import os
import tempfile
from pathlib import Path

import pytest

WINDOWS = os.name == "nt"


def _links_work():
    """On Windows a symbolic link needs a privilege, and Wine only pretends to make one."""
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to("target")
        except OSError:
            return False
        return link.is_symlink()


needs_links = pytest.mark.skipif(not _links_work(), reason="needs symbolic links")
needs_posix = pytest.mark.skipif(WINDOWS, reason="needs POSIX permissions, signals or `sh`")


def slow_except(cases, *quick):
    """The cases of a parametrized test, of which only `quick` run in the quick suite."""
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]
