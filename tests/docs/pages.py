"""The pages that people read, and the commands in them."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")])
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def name(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def commands(page):
    """The arguments of each `limbic` command in the page's shell blocks, in order."""
    blocks = [body for language, body in FENCE.findall(page.read_text(encoding="utf-8")) if language == "sh"]
    parts = [part for body in blocks for line in body.replace("\\\n", " ").splitlines() for part in line.split(" && ")]
    return [shlex.split(part, comments=True)[1:] for part in parts if re.match(r"limbic\b", part)]
