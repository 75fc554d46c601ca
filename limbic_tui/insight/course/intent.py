"""Tells what kind of task a prompt asks for."""

import re
from collections.abc import Container, Sequence

from limbic_tui.checks.sets import PATHS

READ = 400  # characters; the request comes first, and what follows is mostly pasted
UNKNOWN = "other"
_WORDS = {
    "bug fix": r"\b(?:fix\w*|bugs?|broken|crash\w*|regression|hotfix|repair|corrige\w*|arregla\w*)\b"
    r"|修复|修正|直して|수정",
    "debugging": r"\b(?:debug\w*|investigat\w+|why (?:is|does|do|are|did)|fail\w*|errors?|traceback|diagnos\w+"
    r"|not working|doesn.t work)\b|为什么|报错|エラー|なぜ|오류",
    "refactor": r"\b(?:refactor\w*|renam\w+|clean ?up|simplif\w+|extract|restructur\w+|migrat\w+|dedup\w*|remove)\b"
    r"|重构|リファクタ|리팩",
    "tests": r"\b(?:(?:add|write|more) (?:\w+ ){0,2}tests?|coverage)\b",
    "docs": r"\b(?:docs?|document\w*|readme|changelog|blog)\b|文档|ドキュメント|문서",
    "review": r"\b(?:review\w*|audit|critique)\b|审查|レビュー|리뷰",
    "upkeep": r"\b(?:commit|push|merge|rebase|release|deploy\w*|bump|upgrade|install|publish)\b|提交|コミット|커밋",
    "feature": r"\b(?:add|implement\w*|create|build|feature|support|new|make|introduce)\b"
    r"|添加|实现|新增|追加|実装|추가|구현",
    "question": r"^(?:what|how|where|which|is|are|does|explain|describe|tell me|show me)\b|\?\s*$|？",
}
_ANY = re.compile("|".join(f"({words})" for words in _WORDS.values()))
INTENTS = (*_WORDS, UNKNOWN)


def intent_of(text: str, without: Container[str] = ()) -> str:
    """The kind whose word comes first."""
    found = (INTENTS[(match.lastindex or 0) - 1] for match in _ANY.finditer(text[:READ].lower()))
    return next((name for name in found if name not in without), UNKNOWN)


def settled(prompts: Sequence[str], edited: Sequence[str]) -> str:
    """What a whole session was about: its files where they leave no doubt, else the first prompt that says."""
    for name, kind in (("docs", "<docs>"), ("tests", "<tests>")):
        if edited and all(map(PATHS[kind], edited)):
            return name
    # Work on code often opens with a question, or with "read the docs".
    without = ("docs", "question") if 2 * sum(map(PATHS["<code>"], edited)) > len(edited) else ()
    return next((intent for text in prompts[:4] if (intent := intent_of(text, without)) != UNKNOWN), UNKNOWN)
