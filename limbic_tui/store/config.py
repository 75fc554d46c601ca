"""Reads and changes `config.toml`, keeping the person's comments."""

import re
import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import parse_share
from limbic_tui.model.setting_names import describe, setting_name
from limbic_tui.store.documents import FORMAT, too_new
from limbic_tui.store.encoding import decode
from limbic_tui.store.files import write_atomic

_SWITCHES = {"on": True, "yes": True, "off": False, "no": False}
_CAPITALISED = re.compile(r"(?im)^[ \t]*[\w-]+[ \t]*=[ \t]*(?:true|false)\b")  # TOML has only `true` and `false`


def _server(url: str) -> str:
    if "@" in url or "?" in url:  # which is not echoed
        raise LimbicError("hindsight takes a URL with no password or query.", "Put a key in LIMBIC_HINDSIGHT_KEY.")
    if url.lower() in ("", "off"):
        return ""
    address = urlsplit(url)
    if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
        raise ValueError("expected a URL such as http://127.0.0.1:8888")
    return address.geturl().rstrip("/").removesuffix("/v1")  # which the client adds


def _checked(values: dict[str, Any]) -> Config:
    named = {setting_name(key): value.strip() if isinstance(value, str) else value for key, value in values.items()}
    for key, value in named.items():
        try:
            if key == "holdout":
                named[key] = parse_share(str(value))
            elif key == "price":
                named[key] = str(value)
            elif key == "hindsight":
                named[key] = _server(str(value))
            elif key != "model" and isinstance(value, str):
                switch = isinstance(getattr(Config(), key), bool)
                named[key] = _SWITCHES.get(value.lower(), value.lower()) if switch else value.lower()
            msgspec.convert({key: named[key]}, Config, strict=False)
        except ValueError as error:
            cause = str(error).split(" - at ")[0].replace("`", "").replace(f"{key} takes", "it takes")
            raise LimbicError(f"{key} cannot be {value!r}: {cause}.", f"({key}: {describe(key)})") from error
    return msgspec.convert(named, Config, strict=False)


def _text(path: Path) -> str:
    try:
        text = _CAPITALISED.sub(lambda found: found[0].lower(), decode(path.read_bytes()))
        tomllib.loads(text)
    except (FileNotFoundError, NotADirectoryError):
        return f"version = {FORMAT}\n"
    except (OSError, ValueError, RecursionError) as error:
        raise LimbicError(
            f"Cannot read {path}: {error}.", "Correct the file, or delete it for the defaults."
        ) from error
    return text


def _parse(path: Path, text: str) -> Config:
    values = {key.lower(): value for key, value in tomllib.loads(text).items()}
    version = values.pop("version", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise too_new(path, version)
    try:
        return _checked(values)
    except LimbicError as error:
        raise LimbicError(f"{path}: {error.message}", error.hint) from error


def read_config(path: Path) -> Config:
    return _parse(path, _text(path))


def write_setting(path: Path, key: str, value: object) -> Config:
    """Set one value, which may be text as typed on a command line. None restores the default."""
    import tomlkit  # slow to import, and only a change needs it

    name = setting_name(key)
    document = tomlkit.parse(_text(path))
    for spelling in [other for other in document if other != name and other.lower().replace("-", "_") == name]:
        del document[spelling]
    if value is None:
        document.pop(name, None)
    else:
        document[name] = getattr(_checked({name: value}), name)
    text = tomlkit.dumps(document)
    config = _parse(path, text)
    write_atomic(path, text.encode())
    return config
