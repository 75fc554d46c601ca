"""Names what a prompt asks for, from its first words. The hook and the reports share it, so they score alike."""

from __future__ import annotations

READ = 120  # characters; a routine request is short, or comes first
OTHER = "other"
# Each kind has its words for a person, and its cues. A cue that ends in a space is a whole word.
ASKS = {
    "commit": ("a commit", ("commit ", "提交", "コミット", "커밋")),
    "push": ("a push", ("push ", "推送", "プッシュ", "푸시")),
    "pr": ("work on a pull request", ("pr ", "prs ", "pull request")),
    "merge": ("a merge", ("merge", "rebase", "合并", "マージ", "머지")),
    "tests": ("tests", ("test ", "tests ", "pytest", "coverage", "测试", "テスト", "테스트")),
    "review": ("a review", ("review", "审查", "レビュー", "리뷰")),
    "docs": ("documentation", ("docs ", "document", "readme", "changelog", "文档", "ドキュメント", "문서")),
    "release": ("a release", ("release ", "deploy ", "publish ", "发布", "リリース", "배포")),
    "fix": ("a fix", ("fix ", "error", "fail", "broken", "bug ", "修复", "修正", "수정")),
    "go on": ("the next step", ("continue", "proceed", "go ahead", "next ", "keep going", "继续", "続け", "계속")),
}
_SPACED = str.maketrans(dict.fromkeys(".,;:!?()[]`'\"\n\t", " "))


def ask_of(prompt: str) -> str:
    """The kind whose cue comes first."""
    text = f" {' '.join(prompt[: 4 * READ].split())[:READ].lower().translate(_SPACED)} "
    found = [
        (at, kind)
        for kind, (_, cues) in ASKS.items()
        for cue in cues
        if (at := text.find(" " + cue if cue.isascii() else cue)) >= 0
    ]
    return min(found)[1] if found else OTHER
