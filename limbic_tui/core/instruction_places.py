"""Where an agent looks for instruction files, and which of them its settings leave out."""

from __future__ import annotations

import os

from limbic_tui.core import hook_files, quick_json, repo
from limbic_tui.core.agent_table import TABLE, user_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from limbic_tui.core.agent_table import Agent

SETTINGS_LIMIT = 1_000_000  # bytes
MOST_SUBFOLDERS = 5000  # the nearest are searched first
NOT_THE_PROJECTS = frozenset(("node_modules", "vendor", "venv", "site-packages", "target", "dist", "__pycache__"))


def user_files(agent: Agent, env: Mapping[str, str]) -> list[str]:
    """The person's own file for this agent, if there is one."""
    return [*_existing(agent.folder(env), agent.user_files), *_existing(user_folder(env), agent.borrowed_files)][:1]


def memory_files(agent: Agent, folder: str, env: Mapping[str, str]) -> list[str]:
    projects = (repo.locate(folder)[0], folder) if agent.memory_file else ()
    return _existing(agent.folder(env), [agent.memory_file.format(slug=repo.slug(each)) for each in projects])


def project_files(agent: Agent, folder: str, groups: Sequence[Sequence[str]] = ()) -> list[str]:
    """The files of the first of these groups, or of the agent's, that this very folder has."""
    for group in groups or agent.project_files:
        if paths := _existing(folder, group):
            return paths
    return []


def preferred_groups(agent: Agent, folders: Sequence[str], own: Sequence[str]) -> Sequence[Sequence[str]]:
    """The groups of files that are left to an agent which takes one for all folders. `own` are the person's files."""
    preferred = agent.project_files[0]
    found = agent.one_group_above and any(path not in own for each in folders for path in _existing(each, preferred))
    return [preferred] if found else agent.project_files


def rule_files(folder: str, rules_folder: str) -> list[str]:
    rules = os.path.join(folder, *rules_folder.split("/"))
    walked = os.walk(rules) if rules_folder and os.path.isdir(rules) else ()
    return sorted(os.path.join(top, name) for top, _, names in walked for name in names if name.endswith(".md"))


def down_to(folder: str, top: str = "") -> list[str]:
    """The folders from `top`, or from the root, down to this one."""
    above = os.path.dirname(folder)
    return [folder] if folder == top or above in (folder, "") else [*down_to(above, top), folder]


def subfolders_with_files(folder: str) -> list[str]:
    """Those that may hold some agent's instructions. Hidden ones, dependencies and other work trees are left out."""
    names = [name for agent in TABLE.values() for group in agent.project_files for name in group]
    signs = {name.partition("/")[0].lower() for name in names}
    queue, found = [folder], []
    for each in queue:  # it grows meanwhile
        is_folder = _entries(each)
        if each != folder and is_folder.get(".git") is False:
            continue
        if each != folder and not signs.isdisjoint(map(str.lower, is_folder)):
            found.append(each)
        below = sorted(
            name for name in is_folder if is_folder[name] and name[0] != "." and name not in NOT_THE_PROJECTS
        )
        queue += [os.path.join(each, name) for name in below[: MOST_SUBFOLDERS + 1 - len(queue)]]
    return found


def _entries(folder: str) -> dict[str, bool]:
    """For each name in a folder, whether it is a folder itself."""
    try:
        with os.scandir(folder) as entries:
            return {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
    except OSError:
        return {}


def exclusions(agent: Agent, folder: str, env: Mapping[str, str]) -> list[str]:
    """The patterns of the files that the person's and the project's settings tell the agent not to load."""
    if not agent.excludes_setting:
        return []
    paths = [os.path.join(agent.folder(env), name) for name in agent.settings_files[:1]]
    paths += [os.path.join(folder, agent.base, name) for name in agent.settings_files if folder]
    texts = [hook_files.read(path, SETTINGS_LIMIT) for path in paths if os.path.isfile(path)]
    key = agent.excludes_setting
    values = [quick_json.loads(text).get(key) for text in texts if key.encode() in text]
    return [each for value in values if isinstance(value, list) for each in value if isinstance(each, str)]


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    if not patterns:
        return False
    from fnmatch import fnmatchcase  # slow to import, and few people exclude anything

    for full in (path.replace("\\", "/"), os.path.realpath(path).replace("\\", "/")):
        for pattern in patterns:
            any_depth = "**" in pattern or pattern.count("/") == full.count("/")  # one star stays within a name
            if any_depth and (fnmatchcase(full, pattern) or fnmatchcase(full, pattern.replace("/**/", "/"))):
                return True
    return False


def byte_limit(agent: Agent, env: Mapping[str, str]) -> int:
    """How much of a project's files the agent loads, or 0 for all."""
    if not agent.limit_setting:
        return agent.project_bytes
    settings = hook_files.read(os.path.join(agent.folder(env), agent.settings_files[0]), SETTINGS_LIMIT)
    value = (b"\n" + settings).partition(f"\n{agent.limit_setting}".encode())[2].partition(b"\n")[0]
    digits = value.partition(b"#")[0].strip(b" =\t\r").replace(b"_", b"")
    return int(digits) if digits.isdigit() else agent.project_bytes


def _existing(folder: str, names: Iterable[str]) -> list[str]:
    return [path for name in names if os.path.isfile(path := os.path.join(folder, *name.split("/")))]
