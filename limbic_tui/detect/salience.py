"""Scores a statement or an episode on five dimensions, to tell the few that are worth keeping from the rest."""

import re
from collections.abc import Set
from typing import NamedTuple

from limbic_tui.detect.episodes import Episode, is_test

KEEP = 0.5  # from here on it is a memory
RESCUE = 0.3  # from here on it is still of use to its own session, after a compaction
NOTABLE = 0.5  # a dimension that is named as a reason
SHORTEST, LONGEST = 16, 280  # characters of a sentence that can stand alone, and still fits a record
FEWEST_WORDS = 4
SURPRISE, NOVELTY, AROUSAL = 0.1, 0.2, 0.1  # the most that each dimension adds to the prior
SETTLING = 0.15  # the most that reward and conflict each add
KNOWN_NAME = 0.5  # the novelty of a sentence whose names the session has used already
POINTING_COST = 0.3  # for a sentence that needs its conversation to be understood
PASSING_COST = 0.3  # for one that holds only for now
TELLING_FIX, ROUTINE_FIX = 0.25, 0.15  # the prior of an episode


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n\s*", "", text), re.IGNORECASE)


# memory/capturing/gates.py lists the words of these patterns, and a new wording needs a word there too.
_LETS = r"(?:let['’]?s|we(?:['’]ll| will| are going to|['’]re going to| should))"
DECIDED = _pattern(
    rf"""\b(?:(?:we|i)(?:['’]ve| have)? (?:decided|chosen?|settled on|agreed|opted)\b|decision is |^\w* ?decision\s?:
    |{_LETS} (?:just )?(?:go with|use|stick (?:with|to)|standardi[sz]e on|adopt|store)\b
    |{_LETS} (?:just )?(?:switch|migrate) (?:(?:the|our) (?:[\w-]+ ){{1,2}})?(?:to|from)\b
    |(?:we|i)(?:['’]re| are|['’]m| am) (?:going with|switching (?:to|from)|moving (?:to|from)|sticking with)\b
    |(?:we|i) (?:went with|switched (?:to|from)|migrated (?:to|from))\b|i(?:['’]ll| will) go with
    |decidimos|he decidido|vamos (?:a )?usar|wir haben (?:uns )?entschieden|on a décidé|мы решили)
    |^decided\b|决定|決定(?:しま|です)|我们(?:就|改)?用|改用|采用|ことにし|を採用|(?:기|으)로 (?:했|결정|하자)"""
)
ORDERED = _pattern(
    r"""^(?:please |just )?(?:use|switch to|go with) (?!the |a |an |your |my )[^\s,]+(?: [^\s,]+)?
    (?:,? (?:instead of|rather than)|, not| for (?:the|all|our)| as (?:the|our)) """
)
PREFERRED = _pattern(
    r"""(?:^|[,:;-] |\b(?:please|we|should|must|you to|and|but) )(?:always|never)(?! mind| \w+(?:ed|ing|[^s]s)\b)\b
    |\b(?:from now on|going forward|as a rule|in (?:the )?future,|(?:i|we) (?:\w+ly )?prefer
    |i (?:do not|don['’]?t|never) (?:like (?:it )?(?:when|\w+ing)|ever)|a partir de ahora|ab jetzt|désormais)\b
    |以后都?[要不请别]|永远不|始终|一律|今後は|必ず|常に|앞으로|항상|절대"""
)
STATED = _pattern(
    r"""(?:^|[,:;-] |\b(?:because|since|as) )(?:we (?:only |now |already )?(?:use|deploy|run on|host|store)\b
    |we(?: are|['’]re) using\b|we (?:do not|don['’]?t) (?:use|support)\b|we no longer\b)
    |^(?:note(?: that|:)|remember(?: that|[:,])|fyi|keep in mind|for context|important:)
    |^(?:our|the) (?:[\w-]+ ){1,3}(?:(?<!is )(?:lives?|runs?|is (?:stored|hosted|deployed)) (?:in|on|at)\b
    |is (?:now )?(?-i:[A-Z]\w+)(?:\W*$|, not| now))
    |记住|覚えておいて|기억해"""
)
PLAIN = _pattern(
    r"""^(?:the|our|all|every) (?:[\w./`-]+ ){1,4}(?:is|are|uses?|runs?|lives?|listens?)
    (?: (?:an?|the|now|in|on|at|stored|kept|port|version))* (?-i:[A-Z\d`]|\w+[/.]\w)"""
)
CAUSED = _pattern(
    r"""^(?:the )?(?:real |actual |underlying )?(?:root cause(?: was | is |\s?[:—–-])|(?:bug|problem|issue|cause) was )
    |^(?:it )?turns out\b|^the (?:\S+ ){1,4}(?:was|were) (?:caused by|failing because)\b
    |根本原因[是：:]|根因[是：:]|原因は"""
)
# The agent says "let's use" and "I'll go with" of its next step. Only these report a choice that it has made.
CHOSE = _pattern(
    r"""^(?:(?:design |key )?decision\s?:|decided\b|(?:we|i)(?:['’]ve| have)? (?:decided|chosen?|opted|went with)\b
    |we(?:['’]ll| will) (?:use|go with)\b|i(?:['’]ll| will) (?:use|go with)\b[^:]{0,80}\b(?:instead of|rather than) )"""
)
_NAMES = re.compile(
    r"`[^`]{2,60}`|\b\w+(?:[_./]\w+)+|(?<=[a-z,] )[A-Z][\w+#-]+|\b[a-z]+[A-Z]\w+|(?<![ -~])[A-Za-z][\w-]{2,}(?=.)"
    r"(?<=[A-Za-z]{3})(?![ -~])",
    re.ASCII,
)
_REASON = _pattern(r"\b(?:because|since|so that|so we|otherwise|due to|to avoid)\b|因为|所以|ので|ため|때문")
_CONTRAST = _pattern(
    r"\b(?:instead|rather than|no longer|not|never|over|from \S+ to)\b|n['’]t\b|而不是|不要|ではなく|말고"
)
_STRESS = re.compile(r"(?i:\b(?:always|never|must|important|critical|only|ever)\b)|!|必ず|一律|始终|永远|절대|항상")
_UNEXPECTED = _pattern(r"\b(?:turns out|actually|silently|root cause|wrong|stale|race)\b|根因|根本原因")
_HEDGED = _pattern(
    r"""[?？]|[吗呢]|\b(?:maybe|perhaps|might|not sure|i guess|question|wonder\w*|i th(?:ink|ought)|could|whether
    |what if|how|why|likely|probably|something like)\b|^(?:if|can|should|do we|does|is|are|would|what|when we|once)\b"""
)
# Wider than the "temporary" of rules/words.yaml: to recall the past or to steer a task is passing too.
_PASSING = _pattern(
    r"""\b(?:for now|this (?:time|once|pr|session|demo|task|run|one|branch)|today|tomorrow|temporar\w+|right now
    |for the moment|yet|as an example|to execute|to begin with|(?:sub-?)?agents? to|skill to|first,? then|as you
    |you (?:said|suggested|recommend\w*|ran|chose)|i (?:was|had|built|forgot)|my (?:earlier|previous|last|first))\b
    |\b\d\d:\d\d:\d\d\b|暂时|这次|今回"""
)
# What such words point at is in the conversation, and is not kept with them.
_POINTING = _pattern(
    r"""\b(?:option|approach|plan|variant|phase|step) #?(?:\d|[a-d]\b)|#\d+\b|with v?\d|[:：]$|\.\.\.|\[image
    |\b(?:above|below|the (?:first|second|latter|former|same|other)|recommend\w+|suggest\w+|these|those|here)\b
    |^(?:it|this|that|they|so|then)\b|\b(?:with|use|do|like|prefer|to) (?:it|this|that|them)\b(?! (?:repo|project))
    |方案\s?[A-D\d一二三]|这个|那个"""
)
# An errand is done once, whatever it mentions on the way.
_ERRAND = _pattern(
    r"(?:^|, (?:and )?)(?:please )?(?:create|add|fix|propose|write|draft|implement|remove) (?:an?|the|this|that)\b"
)
_CUT_OFF = _pattern(r"(?:\\|\b(?:the|an?|and|or|of|with))$")
_SET_UP = re.compile(r"(?i)config|\.(?:toml|ya?ml|ini|cfg|env|mod)$|package\.json|requirements|makefile|dockerfile")
_COMPILER = re.compile(r"error(?:\[| TS|:)")  # it names the line to mend, so nothing was found out


class Salience(NamedTuple):
    """Why something is worth keeping.

    Each from 0 to 1. `prior` is what its sort is worth before anything else is known of it.
    """

    prior: float
    surprise: float = 0.0  # it went against what was expected
    novelty: float = 0.0  # it names something that the session had not named
    arousal: float = 0.0  # it was said with force, or took several tries
    reward: float = 0.0  # it settles something: a reason is given, or the check passed
    conflict: float = 0.0  # it sets one thing against another

    @property
    def total(self) -> float:
        gained = SURPRISE * self.surprise + NOVELTY * self.novelty + AROUSAL * self.arousal
        gained += SETTLING * (self.reward + self.conflict)
        return round(min(self.prior + gained, 1.0), 2)

    @property
    def signals(self) -> tuple[str, ...]:
        return tuple(name for name, value in zip(self._fields[1:], self[1:], strict=True) if value >= NOTABLE)


def names_in(sentence: str) -> set[str]:
    """Code, paths and proper names: what makes a sentence mean something outside its conversation."""
    return {name.strip("`") for name in _NAMES.findall(sentence)} - {"e.g", "i.e"}


def of_statement(sentence: str, prior: float, named: Set[str], surprise: float = 0.0) -> Salience:
    """Scores a sentence.

    `named` holds the names of the session's earlier memories. A question or a guess scores nothing.
    """
    size = len(sentence) if sentence.isascii() else len(sentence.encode())
    if size < SHORTEST or len(sentence) > LONGEST or _HEDGED.search(sentence):
        return Salience(0.0)
    names = names_in(sentence)
    unclosed = sentence.count("`") % 2 or (sentence.count('"') + sentence.count("“") + sentence.count("”")) % 2
    if (sentence.isascii() and sentence.count(" ") + 1 < FEWEST_WORDS) or unclosed or _CUT_OFF.search(sentence):
        return Salience(0.0)
    if _POINTING.search(sentence):
        prior -= POINTING_COST
    if _PASSING.search(sentence) or _ERRAND.search(sentence):
        prior -= PASSING_COST
    novelty = KNOWN_NAME if names else 0.0
    return Salience(
        prior,
        surprise=max(surprise, bool(_UNEXPECTED.search(sentence))),
        novelty=1.0 if names - named else novelty,
        arousal=bool(_STRESS.search(sentence)),
        reward=bool(_REASON.search(sentence)),
        conflict=bool(_CONTRAST.search(sentence)),
    )


def of_episode(episode: Episode, named: Set[str], begun: bool = False) -> Salience:
    """Scores a failure and its fix.

    Mending what the session had just written is routine. A cure elsewhere, or in the set-up, is worth keeping.
    Once its edits have `begun`, a test that fails with no error to name is most likely their doing.
    """
    what = episode.test or episode.error
    cure = [path for path in episode.files if not is_test(path)]
    prepared = episode.missing or (bool(episode.ran) and not episode.files)  # a command alone put it right
    set_up = any(map(_SET_UP.search, cure))
    sources = [path for path in episode.broke_after if not is_test(path)]
    regression = bool(episode.test) and len(sources) == len(episode.broke_after) == 1 and bool(cure)
    # Where the test was changed too, there is no telling which change was the cure.
    found = bool(cure) and cure == [*episode.files] and (not episode.own_work or bool(episode.test and episode.error))
    found = found and (bool(episode.error) or not begun)
    plain = not what or len(episode.files) > 2 or bool(_COMPILER.match(what))
    telling = prepared or (not plain and (set_up or regression or found))
    return Salience(
        TELLING_FIX if telling else ROUTINE_FIX,
        surprise=float(telling and not episode.own_work),
        novelty=float(telling and episode.subject not in named),
        arousal=min((episode.tries - 1) / 2, 1.0),
        reward=1.0,
        conflict=float(telling and regression),
    )
