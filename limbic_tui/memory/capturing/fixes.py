"""Words a failure and its fix as a memory, with no more of a tool's output than a name."""

import re

from limbic_tui.detect.episodes import Episode, is_test
from limbic_tui.detect.salience import Salience
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.model.transcript import Transcript

READ = 8000  # characters of a command that are read
NAME_LIMIT, PATH_LIMIT, OUTPUT_LIMIT = 70, 90, 90
FILES_NAMED = 2
NAME_WORDS = 3  # of a name that a tool printed
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_A-Za-z\d]")


def with_package(episode: Episode, transcript: Transcript) -> Episode:
    """The episode with the package named, where a command such as `pnpm add` put it right."""
    if not episode.ran or not episode.ran[0].endswith((" add", " install")):
        return episode
    named = re.compile(rf"{re.escape(episode.ran[0])}(?: (?:-[a-zA-Z]|--[\w-]+))* [A-Za-z@][\w@./=-]*(?![^\s;&|])")
    between = (step.command[:READ] for step in transcript.steps() if episode.failed.ts <= step.ts <= episode.passed.ts)
    return (
        episode._replace(ran=(found[0],))
        if (found := next(filter(None, map(named.search, between)), None))
        else episode
    )


def memory_of(episode: Episode, score: Salience) -> Memory:
    """An episode as a memory. Of a tool's output only a test's name reaches `text`, which an agent may be given."""
    command = excerpt(episode.command, NAME_LIMIT)
    files = [excerpt(path, PATH_LIMIT) for path in episode.files[:FILES_NAMED]]
    ran = [f"`{excerpt(name, NAME_LIMIT)}`" for name in episode.ran[:1]]
    broke = [excerpt(path, NAME_LIMIT) for path in episode.broke_after if not is_test(path)]
    cures = [f"running {name}" for name in ran]
    if files:
        cures.append(f"editing {', '.join(files)}")
    if len(episode.files) > FILES_NAMED:
        cures.append(f"{len(episode.files) - FILES_NAMED} more")
    cure = " and ".join(cures)
    test = _test_name(episode.test)
    what = f"{test} (`{command}`)" if test else f"`{command}`"
    named_in_full = episode.test.rpartition("::")[2] == test
    printed = episode.error if named_in_full else f"{episode.test} {episode.error}"
    if episode.missing:
        topic, text = "workaround", f"`{command}` was not found; {ran[0]} worked."
    elif episode.test and len(broke) == 1:
        topic, text = "regression", f"{what} broke after a change to {broke[0]}, and passed after {cure}."
    else:
        topic, text = "fix", f"{what} failed{_error_name(episode.error)}, and passed after {cure}."
    text = excerpt(text)
    return Memory(
        id=f"m{fingerprint([episode.failed.id, episode.failed.ts, episode.command])}",
        ts=episode.failed.ts,
        text=text,
        kind="experience",
        topic=topic,
        files=tuple(path for path in files if path in text and not re.match(r"[/~]|\w:", path)),
        output=excerpt(printed, min(OUTPUT_LIMIT, RECORD_LIMIT - len(text))),
        salience=score.total,
        signals=score.signals,
    )


def _test_name(name: str) -> str:
    """The name of a test, cut to a few words. A longer one could be a sentence that anyone wrote for the agent."""
    marked, name = is_test(name.replace("::", "/")), re.split("::|/", name)[-1][:NAME_LIMIT]
    ends = [word.end() for word in _NAME_WORD.finditer(name) if word[0].lower() not in ("test", "spec")]
    if len(ends) > NAME_WORDS:
        return excerpt(name[: ends[NAME_WORDS - 1]]) + "…" if name.lower().startswith("test") else ""
    return excerpt(name) if marked or name.lower().startswith("test") else ""


def _error_name(error: str) -> str:
    """An error's class or code and the one name that it quotes, which cannot carry a sentence."""
    kind = re.match(r"[A-Z][A-Za-z]{1,30}(?:Error|Exception)|E[A-Z]{4,12}\b|error[ \[]\w{4,7}\]?", error)
    name = re.search(r"""['"`]([\w./@-]{2,30})['"`]""", error)
    kind, name = (
        each if each and len(_NAME_WORD.findall(each[0])) <= NAME_WORDS + 1 else None for each in (kind, name)
    )
    return f" with {kind[0]}" + (f" on `{name[1]}`" if name else "") if kind else ""
