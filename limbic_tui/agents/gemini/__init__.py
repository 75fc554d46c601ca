"""Gemini CLI's history: `~/.gemini/tmp/<project>/chats/session-*.jsonl`, and `chats/<session>/` for subagents.

In its macOS sandbox it writes the same under `~/.cache`.
"""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.json import Decoder

from limbic_tui.agents import lines
from limbic_tui.agents.conversation import Conversation
from limbic_tui.agents.files import files_under, name_of
from limbic_tui.agents.gemini.rows import Chat, load
from limbic_tui.agents.gemini.session import follow, prompt_of
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.transcript import Reading, Source

NAME = "gemini"

_USUAL = (TABLE[NAME].below_base, "tmp")  # how the path of its history folder ends
_ENDINGS = (".jsonl", ".json")
_CHAT = re.compile(r"session-\d{4}-\d\d-\d\dT.*\.jsonl?")
# A chat's name ends with this much of its session's id. The folder of its subagents has the whole id.
_SHORT_ID = 8
_PATH_LIMIT = 4096
_FOLDER_LIST_LIMIT = 2**20


class _Logged(Struct, rename="camel"):
    session_id: str = ""
    message: str = ""


class _Projects(Struct):
    projects: dict[str, str] = {}


_LOG = Decoder(list[_Logged])
_PROJECTS = Decoder(_Projects)


def history_folder(env: Mapping[str, str]) -> Path:
    return Path(TABLE[NAME].folder(env), "tmp")


def sources(folder: Path) -> list[Source]:
    files = files_under(folder, *_ENDINGS)
    if folder.parts[-2:] == _USUAL:
        files += files_under(folder.parents[1].joinpath(".cache", *_USUAL), *_ENDINGS)
    known = set(files)
    # Resuming a chat of the older form copies it into the newer one.
    chats = [path for path in files if _CHAT.fullmatch(os.path.basename(path)) and path + "l" not in known]
    parts: dict[tuple[str, str], list[str]] = {}
    for path in files:
        above, session = os.path.split(os.path.dirname(path))
        parts.setdefault((above, session[:_SHORT_ID]), []).append(path)
    return [
        Source(NAME, path, tuple(parts.get((os.path.dirname(path), name_of(path)[-_SHORT_ID:]), ()))) for path in chats
    ]


def source_of(path: Path) -> Source | None:
    if not _CHAT.fullmatch(path.name):
        return None
    folders = [folder for folder in path.parent.glob("*/") if folder.name[:_SHORT_ID] == path.stem[-_SHORT_ID:]]
    return Source(NAME, str(path), tuple(file for folder in folders for file in files_under(folder, *_ENDINGS)))


def read(source: Source) -> Reading:
    reading = Reading()
    project = Path(source.path).parent.parent
    main, *subagents = [
        _conversation(path, project, reading, is_part=path != source.path)
        for path in (source.path, *filter(os.path.exists, source.parts))
    ]
    transcript = main.finish(subagents)
    if not main.subagent and (transcript.turns or transcript.headless):
        reading.transcripts.append(transcript)
    return reading


def _conversation(path: str, project: Path, reading: Reading, is_part: bool) -> Conversation:
    chat = load(path, reading)
    chat.session = chat.session or name_of(path)
    conversation = Conversation(reading, NAME, chat.session, chat.session if is_part or chat.is_subagent else "")
    conversation.place(_folder(project))
    follow(chat, conversation, scripted=not conversation.subagent and _scripted(chat, project))
    return conversation


def _folder(project: Path) -> str:
    """Chats do not name the folder that they ran in. Older clients kept only a hash of it."""
    if named := lines.head(str(project / ".project_root"), _PATH_LIMIT).decode(errors="replace").strip():
        return named
    listed = lines.value(lines.head(str(project.parent.parent / "projects.json"), _FOLDER_LIST_LIMIT), _PROJECTS)
    folders = (listed or _Projects()).projects.items()
    return next((f for f, short in folders if project.name in (short, hashlib.sha256(f.encode()).hexdigest())), "")


def _scripted(chat: Chat, project: Path) -> bool:
    """Whether a script ran a chat. The chat does not say, but the client logs what is typed, and only that."""
    logged = lines.value(lines.head(str(project / "logs.json"), lines.LINE_LIMIT), _LOG)
    if not logged:
        return False
    prompts = {prompt_of(message) for message in chat.messages.values() if message.type == "user"}
    return not any(entry.session_id == chat.session or entry.message.strip() in prompts for entry in logged)
