import py_compile
import sys

import pytest

from limbic_tui.hook import quick_import
from limbic_tui.hook.quick_import import Compiled


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(quick_import, "_ROOT", f"{tmp_path}/")
    (tmp_path / "limbic_tui").mkdir()
    path = tmp_path / "limbic_tui" / "part.py"
    path.write_text("value = 1\n")
    return path


def compiled(path):
    cache = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
    py_compile.compile(str(path), str(cache), invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    return cache


def test_a_current_compiled_file_is_used(source):
    compiled(source)
    names = {}
    exec(Compiled.find_spec("limbic_tui.part").loader_state, names)
    assert names["value"] == 1


def test_python_takes_over_from_a_missing_torn_or_outdated_one(source):
    assert Compiled.find_spec("limbic_tui.part") is None
    cache = compiled(source)
    cache.write_bytes(cache.read_bytes()[:30])
    assert Compiled.find_spec("limbic_tui.part") is None
    compiled(source)
    source.write_text("value = 22\n")
    assert Compiled.find_spec("limbic_tui.part") is None
