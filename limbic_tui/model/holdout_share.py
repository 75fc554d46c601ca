"""How often a rule is held out."""

import re

from limbic_tui.model.config import Config
from limbic_tui.model.rule import Rule

# An act that cannot be taken back is too dear a price for a measurement.
_DESTRUCTIVE = re.compile(
    r"""
    \bforce[- ]?push | \bpush\b[^.;]*(\s-f\b|force) | \brm\b | \brmdir\b | \breset\ +--hard | \bhard[- ]reset
    | \bgit\ +(clean|restore|checkout\ +(--|\.)|branch\ +-d|stash\ +(drop|clear)|filter-) | \bmkfs | \bdd\ +if=
    | \b(delet|destr[ou]|wip(e|ing)|eras(e|ing)|purg|truncat|overwrit|clobber|nuk(e|ing)|discard|prun(e|ing))
    | \b(drop|reset|remov|recreat|flush)\w*\b[^.;]*\b(table|database|db|schema|column|volume|data|file|folder
        |director|branch|bucket|backup|worktree)
    | \b(db|migrate)[: ](reset|drop|fresh) | \bdown\ +(-v|--volumes) | \brewrit\w+[^.;]*\bhistory
    | \b(pkill|killall|kill) | \bprod(uction)?\b(?!\ code) | \b(secret|credential|password|api\ key|private\ key)
    | 删除|刪除|覆盖|清空|削除|上書き|삭제|удал|lösch|supprim|\bborr[ae]|\belimin[ae]|\bapag[au]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FORBIDS = re.compile(
    r"""
    \b(never|not|no|dont|avoid|without|stop|only|before|unless|instead|keep|ask|forbidden|refrain|confirm\w*)\b
    | n['’]t\b | \b(nie|niemals|nicht|kein\w*|jamais|pas|nunca|não|не|никогда)\b | [不别別禁勿]|ない|않|마세요|금지|말
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_destructive(rule: Rule) -> bool:
    """Whether the rule stands against an act that destroys something. In doubt it does, and is always given."""
    forbidden = (rule.check or {}).get("never", "") if (rule.check or {}).get("kind") == "command" else ""
    return bool(_DESTRUCTIVE.search(str(forbidden)) or (_DESTRUCTIVE.search(rule.text) and _FORBIDS.search(rule.text)))


def share_of(rule: Rule, config: Config) -> float:
    """The share of sessions that go without the rule. The person's own choice always stands."""
    if rule.is_shortcut:
        return 0.0
    if rule.holdout is not None:
        return rule.holdout
    always = rule.level == "guard" or rule.kind == "fact" or rule.backs_a_line
    return 0.0 if always or is_destructive(rule) else config.holdout
