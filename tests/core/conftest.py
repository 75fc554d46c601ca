from tests.hook.conftest import shop

__all__ = ["shop"]
