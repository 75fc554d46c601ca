from tests.safety.life import lived

__all__ = ["lived"]
