"""A request to a model, and the account that it is made on."""

from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct


class Request(Struct, frozen=True):
    model: str
    system: str
    message: str
    schema: dict[str, Any]
    max_tokens: int


class Account(Struct, frozen=True):
    vendor: str  # who gets the requests: "Anthropic", or the host of another endpoint
    model: str
    on_subscription: bool = False  # a call uses a subscription's quota, and no money
    stands_for: str = ""  # the model whose price applies, where `model` is a gateway's own name for it


def host_of(url: str) -> str:
    """Without any password that the URL holds. Empty for a URL that cannot be used."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return ""
    return parts.netloc.rpartition("@")[2] if usable else ""


def vendor_at(url: str, usual: str) -> str:
    """Who gets a request, if the person may have set another endpoint than the usual vendor's."""
    host = host_of(url)
    return f"the server at {host}" if host else usual
