"""Rules about commits: their messages, their files, and the branch that they go to."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive import places
from limbic_tui.propose.derive.sentence import NEGATIVE, Sentence
from limbic_tui.propose.derive.vocabulary import EMOJI

CONVENTIONAL = r"/^(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(\([^)]*\))?!?: /"
_SIGNATURES = [
    r"/co-authored-by:.*(claude|anthropic|codex|openai|copilot|gemini|cursor|bot\b)/i",
    r"/generated (with|by) \W*(claude|codex|ai\b)/i",
]
_ABOUT = re.compile(r"\bcommit(?:s|ting)?\b|\bco-?author|\b(?:prs?|pull requests?)\b")
_IN_MESSAGE = re.compile(
    r"\b(?:commit|pr|pull request) (?:messages?|subjects?|titles?|descriptions?|body|text)\b|"
    r"\b(?:in|to|from|of|on|into) (?:a |the |your |any |every |git )*commits?\b|"
    r"\b(?:start|prefix|begin)\w* .{0,12}commit"
)
_TOPICS = (
    (r"co-?[ ]?author", ["Co-Authored-By"]),
    (r"(?:bot|ai|claude|agent|your)\b.{0,8}\b(?:signature|attribution|footer|trailer)", _SIGNATURES),
    (r"attribution|generated with", _SIGNATURES),
    (r"mention\w* (?:of )?(?:claude|ai)\b", ["Claude", "Anthropic"]),
    (r"signed-off-by|sign[ -]?off", ["Signed-off-by"]),
    (r"emojis?", [EMOJI]),
    (r"em[ -]?dash", ["—"]),
    (r"conventional[ -]commit|type\(scope\)", [CONVENTIONAL]),
    (r"(?:ticket|issue|jira) (?:numbers?|ids?|keys?|references?)", [r"/#\d+|\b[A-Z][A-Z0-9]+-\d+/"]),
)  # fmt: skip
_NAMES = r"(?:main|master|develop|dev|trunk|production|prod|staging|release)\b"
_DEFAULT = ["main", "master"]
_NOT_A_NAME = ("a", "feature", "new", "wrong", "same", "current", "active", "that", "this", "another", "shared")
_BRANCH = rf"(?:origin/)?{_NAMES}(?![./-][\w*]| (?:file|thread|session|module))"
_OWN_BRANCH = re.compile(
    r"\b(?:use|create|start|make|(?:work|commit) (?:on|in|to)) (?:an? )?(?:new|feature|topic) branch"
)
_ON_BRANCH = re.compile(
    rf"\b(?:to|on|onto|into|against|push) (?:the )?({_BRANCH}(?:(?:, | or | and |/|, or ){_BRANCH})*)|"
    r"\b(?:to|on|onto|into) (?:the )?([\w/*.-]+(?= branch)|(?:release|hotfix)/[\w*.-]*[\w*])"
)
_ACTS = (
    ("commit", r"commit|check in"),
    ("push", r"push"),
    ("edit", r"\b(?:work|edit|make changes|develop on|code on)"),
)


def message(sentence: Sentence) -> Check | None:
    text, plain = sentence.text, sentence.plain()
    if not _ABOUT.search(plain) or re.search(r"\bbefore\b|\bafter\b", text):
        return None
    of = ["commit"] * bool(re.search(r"commits?\b(?!-message format)|co-?author", plain))
    check: Check = {"kind": "commit", "of": of + ["pr"] * bool(re.search(r"\b(?:prs?|pull requests?)\b", plain))}
    check["of"] = [] if check["of"] == ["commit"] else check["of"]
    negative = re.search(rf"\b(?:{NEGATIVE}|without|remove|drop|omit|strip|out of|off\b(?<!sign off)(?<!-off))\b", text)
    if limit := re.search(r"(\d{2,3})[ -](?:char|col)", text):
        return check | {"max_subject": int(limit[1])} if "body" not in text else None
    in_message = _IN_MESSAGE.search(text)
    for topic, patterns in _TOPICS:
        if re.search(topic, plain) and (in_message or not re.search("emoji|dash", topic)):
            required = patterns == [CONVENTIONAL] and not re.search(rf"\b(?:{NEGATIVE}) (?:use )?conv", plain)
            return check | {"must" if required or not negative else "never": patterns}
    quoted = sentence.named("tc", text) if in_message else []
    if not quoted or any(words.startswith(("git ", "gh ")) for words in quoted):
        return None
    if negative:
        return check | {"never": [term.text for term in sentence.terms("tc") if sentence.forbids(term.at)] or quoted}
    if re.search(r"\b(?:like|e\.g|such as|for example|format)\b", text):
        return None
    starts = re.search(r"\b(?:start|begin|prefix)", text)
    return check | {"must": [f"/^{re.escape(words)}/" if starts else words for words in quoted]}


def branch(sentence: Sentence) -> Check | None:
    plain = sentence.plain()
    if re.search(r"force|--|\brebas|\bmerg|\breset|\bamend|\bbefore (?:push|merg)", plain):
        return None  # about one way of changing a branch, or about an order of steps
    for found in _ON_BRANCH.finditer(plain):
        *earlier, clause = re.split(rf"\b(?:{NEGATIVE}|ask)\b", plain[: found.end()])
        acts = [act for act, words in _ACTS if re.search(words, clause + plain[found.end() :][: len(" or commit")])]
        if (earlier or "forbidden" in plain) and acts and found[2] not in _NOT_A_NAME:
            names = re.findall(_NAMES, found[1]) if found[1] else _DEFAULT if found[2] == "default" else [found[2]]
            return {"kind": "branch", "never": names, "at": ["commit", "push", "edit"] if "edit" in acts else acts}
    if _OWN_BRANCH.search(plain) and not sentence.forbids(sentence.text.find("branch")):
        edits = re.search(r"\bbefore\b.{0,20}(?:edit|chang|start)", plain)
        return {"kind": "branch", "never": _DEFAULT, "at": ["commit", "edit"] if edits else []}
    return None


def files(sentence: Sentence) -> Check | None:
    """ "Never commit .env", and "keep plans/ out of git"."""
    text = sentence.text
    verb = re.search(r"\b(?:commit|stage|check in)\b([^;]*)", text)
    if verb and sentence.forbids(verb.start()):
        piece = re.split(r"\b(?:without|unless|until|with|in|to|before|instead|use|that)\b|\. ", verb[1])[0]
    else:
        kept = re.search(
            r"\bkeep (.*) out of (?:git|§c|commits|the repo|version)|(.*) (?:must|should) (?:not|never) be committed",
            text,
        )
        piece = (kept[1] or kept[2]) if kept else ""
    named = places.paths(sentence, piece)
    if re.search(r"\block ?files?\b", piece):
        named += places.nouns("lockfile")
    return {"kind": "commit", "files": named} if named else None
