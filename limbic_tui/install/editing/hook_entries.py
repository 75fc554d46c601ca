"""Puts limbic's hooks into the bytes of a settings file, and takes them out again."""

import json
from typing import Any, NamedTuple

from limbic_tui.deliver.building.command import is_ours
from limbic_tui.install.editing import splice
from limbic_tui.store.encoding import encoding_of_json

Block = dict[str, list[dict[str, Any]]]


class Found(NamedTuple):
    event: str
    group: int
    position: int
    hook: Any


def split(data: bytes | None) -> tuple[bytes, str, str]:
    """A file's byte-order mark, encoding and text. Raises ValueError."""
    data = data or b""
    mark, encoding = encoding_of_json(data)
    text = data[len(mark) :].decode(encoding)
    return mark, encoding, text if text.strip() else "{}\n"


def parse(data: bytes | None, comments: bool = False) -> dict[str, Any]:
    """Raises ValueError with the cause, for a file that limbic cannot safely add to."""
    try:
        text = split(data)[2]
        settings = json.loads(splice.without_comments(text) if comments else text)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON at line {error.lineno}, column {error.colno} ({error.msg})") from error
    except (UnicodeDecodeError, RecursionError) as error:
        raise ValueError("it is not JSON in UTF-8 or UTF-16") from error
    if not isinstance(settings, dict) or not isinstance(settings.get("hooks") or {}, dict):
        raise ValueError('it must be a JSON object, and so must its "hooks"')
    return settings


def hooks_in(settings: dict[str, Any]) -> list[Found]:
    """Every hook, whoever's. A malformed group is passed over, as the agents do."""
    return [
        Found(event, number, position, hook)
        for event, groups in (settings.get("hooks") or {}).items()
        for number, group in enumerate(groups if isinstance(groups, list) else ())
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for position, hook in enumerate(group["hooks"])
    ]


def merged(data: bytes | None, block: Block, comments: bool = False) -> bytes:
    """The file with exactly these hooks of limbic's; with an empty block, with none. Raises ValueError."""
    parse(data, comments)
    mark, encoding, text = split(data)
    for event, (group,) in block.items():
        text = _placed(text, event, group)
    while stale := _stale(json.loads(splice.plain(text)), block):
        text = _without(text, stale[-1])
    return mark + text.encode(encoding)


def _placed(text: str, event: str, group: dict[str, Any]) -> str:
    """The settings with limbic's group of hooks for one event.

    A group of ours is renewed where it stands, because Codex's trust in each hook goes by its position.
    """
    settings = json.loads(splice.plain(text))
    if not isinstance(settings.get("hooks"), dict):
        return splice.put(text, ["hooks"], {event: [group]})
    groups = settings["hooks"].get(event)
    if not groups and not isinstance(groups, list):
        return splice.put(text, ["hooks", event], [group])
    if not isinstance(groups, list):
        raise ValueError(f"its hooks for {event} must be a list")
    if group in groups:
        return text
    ours = [found.group for found in hooks_in(settings) if found.event == event and is_ours(found.hook)]
    alone = [number for number in ours if len(groups[number]["hooks"]) == 1]
    return splice.put(text, ["hooks", event, alone[0] if alone else len(groups)], group)


def _stale(settings: dict[str, Any], block: Block) -> list[Found]:
    def wanted(found: Found) -> bool:
        return found.event in block and settings["hooks"][found.event].index(block[found.event][0]) == found.group

    return [found for found in hooks_in(settings) if is_ours(found.hook) and not wanted(found)]


def _without(text: str, found: Found) -> str:
    """Also takes out the group, the event and "hooks" where nothing else is in them."""
    text = splice.remove(text, ["hooks", found.event, found.group, "hooks", found.position])
    if splice.is_blank(text, ["hooks", found.event, found.group, "hooks"]):
        text = splice.remove(text, ["hooks", found.event, found.group])
    for where in (["hooks", found.event], ["hooks"]):
        if splice.is_blank(text, where):
            text = splice.remove(text, where)
    return text
