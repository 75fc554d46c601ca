"""Imports limbic's modules straight from their compiled files, which saves a denied step an eighth of its time.

Python's own import asks three finders and lists each folder first. It still takes over wherever a compiled file is
missing or older than its source, so the same code runs either way.
"""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os as system
    from importlib.machinery import ModuleSpec
    from importlib.util import MAGIC_NUMBER
    from types import CodeType, ModuleType
else:  # the same things, from modules that Python has loaded already
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import MAGIC_NUMBER
    from _frozen_importlib_external import _os as system

_PACKAGE = "limbic_tui."
_ROOT = __file__[: -len("limbic_tui/hook/quick_import.py")]
_HEADER_BYTES = 16


class Compiled:
    """A finder and loader for `sys.meta_path`."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if not name.startswith(_PACKAGE):
            return None
        place = _ROOT + name.replace(".", "/")
        is_package = system.access(place, system.F_OK)
        source = f"{place}/__init__.py" if is_package else f"{place}.py"
        if not (code := _current_code(source)):
            return None
        spec = ModuleSpec(name, cls, origin=source, loader_state=code)  # type: ignore[arg-type]
        spec.submodule_search_locations = [place] if is_package else None
        return spec

    @staticmethod
    def create_module(spec: "ModuleSpec") -> None:
        """None asks for an ordinary module."""

    @staticmethod
    def exec_module(module: "ModuleType") -> None:
        spec = module.__dict__["__spec__"]
        module.__file__ = spec.origin
        exec(spec.loader_state, module.__dict__)


def _current_code(source: str) -> "CodeType | None":
    """The compiled code of a source file, if its header has this Python's mark and the source's time and size."""
    folder, _, name = source.removesuffix(".py").rpartition("/")
    try:
        facts = system.stat(source)
        with open(f"{folder}/__pycache__/{name}.{sys.implementation.cache_tag}.pyc", "rb", buffering=0) as file:
            compiled = file.read()
        stamp = int(facts.st_mtime).to_bytes(4, "little") + facts.st_size.to_bytes(4, "little")
        is_current = compiled[:_HEADER_BYTES] == MAGIC_NUMBER + bytes(4) + stamp
        return marshal.loads(compiled[_HEADER_BYTES:]) if is_current else None
    except (OSError, EOFError, OverflowError, ValueError):
        return None
