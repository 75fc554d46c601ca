from tests.memory.conftest import quick, shop

__all__ = ["quick", "shop"]
