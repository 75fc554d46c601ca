"""A short hash, for names of files and for noticing a change."""


def digest(*parts: bytes) -> str:
    """Twelve hexadecimal digits. `hashlib` is the second choice, because it loads OpenSSL."""
    try:
        from _blake2 import blake2b
    except ImportError:
        from hashlib import blake2b
    return blake2b(b"\0".join(parts), digest_size=6).hexdigest()
