"""limbic turns repeated corrections into rules. The hook imports this file, so it loads nothing until asked."""

__version__ = "0.1.0"
__all__ = ["Limbic", "LimbicError"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.api.limbic import Limbic
    from limbic_tui.model.errors import LimbicError

_HOMES = {"Limbic": "limbic_tui.api.limbic", "LimbicError": "limbic_tui.model.errors"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
