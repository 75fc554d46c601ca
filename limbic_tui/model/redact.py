"""Replaces secrets in text. Everything that is stored or sent to a model passes through here first."""

import re
from functools import cache

MARK = "[redacted]"

# Secrets that announce themselves by their shape. Each may be cut short, so none needs its end to match.
_BLOCKS = (
    r"(?<![A-Za-z0-9])(?:-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----"
    r"[\s\S]*?(?:-----END [A-Z0-9 ]{0,50}-----|\Z)"
    r"|PuTTY-User-Key-File-\d[\s\S]*)"
)
# Each of these lies within one word of at least `SHORTEST` characters, and only such words are searched.
SHORTEST = 15
_SHAPES = (
    r"AGE-SECRET-KEY-1[0-9A-Z]{20,}",
    r"sk-(?:ant|proj|or|svcacct|admin)-[\w-]{12,}",  # Anthropic, OpenAI, OpenRouter
    r"sk-(?=[\w-]{0,60}[A-Z0-9])[A-Za-z0-9_-]{20,}",
    r"[sr]k_(?:live|test)_\w{10,}|whsec_[\w+/=]{16,}",  # Stripe
    r"gh[pousr]_\w{20,}|github_pat_\w{20,}",
    r"gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{16,}",  # GitLab
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}",  # AWS
    r"AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}",  # Google
    r"xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}",  # Slack
    r"hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]+",
    r"discord(?:app)?\.com/api/webhooks/[\w/-]+",
    r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}",  # Discord bot
    r"eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?",  # JSON web token
    r"npm_\w{30,}|pypi-[\w-]{30,}|rubygems_\w{30,}|dckr_pat_[\w-]{20,}",
    r"(?:hf|gsk|r8|ntn|secret|sbp|nfp|dop_v1|doo_v1|lin_api|shp(?:at|ss|ca|pa))_[A-Za-z0-9]{28,}",
    r"(?:xai|pplx|key)-[A-Za-z0-9]{32,}",
    r"(?:sntry[su]|glsa|glc|figd|sb_secret|lsv2|pscale_(?:tkn|pw))_[\w+/=.-]{24,}",
    r"SG\.[\w-]{16,}\.[\w-]{16,}",  # SendGrid
    r"(?:SK|dapi)[0-9a-f]{32}|[0-9a-f]{32}-us\d{1,2}",  # Twilio, Databricks, Mailchimp
    r"(?:hv[sbr]|dp\.(?:pt|st|sa))\.[\w.-]{20,}",  # Vault, Doppler
    r"(?:PMAK-|ATATT|sq0(?:atp|csp)-|tskey-|NRAK-)[\w=-]{20,}",  # Postman, Atlassian, Square, Tailscale, New Relic
    r"\w{14}\.atlasv1\.[\w-]{40,}",  # Terraform Cloud
    r"(?:bot)?\d{8,10}:[\w-]{35}",  # Telegram
)
_SHAPED = r"(?<![A-Za-z0-9])(?:" + "|".join(_SHAPES) + ")"

_NAME = r"(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|pass)|secret|token|credentials?|(?:api|access|account|private|secret|auth|signing|encryption|license|master)[ _-]?key|_key(?:_base)?|_auth)"  # noqa: E501
_NAME_CUES = ("pass", "pwd", "secret", "token", "credent", "key", "_auth")
_VALUE = r"""(?:"[^"\n]{3,}"|'[^'\n]{3,}'|["']?(?:[^\s"',;&]|&(?![\w.-]{1,40}=|&|\s)){3,})"""
_NAMED = rf"""(?i)(?P<lead>(?P<name>{_NAME})(?:\\?["'`]|\*\*)?(?P<sign>\s?(?::=|=>|[:=：])(?:\*\*\s|\s?)|\s(?:is|was)\s|\s))(?P<value>{_VALUE})"""  # noqa: E501
# "the password for the staging db is x"
_PURPOSED = rf"(?i)(?P<lead>(?P<name>{_NAME})(?P<sign>\s(?:for|of|to|on)(?:\s[^\s:]{{1,40}}){{1,4}}?(?:\sis|\swas|:)\s))(?P<value>{_VALUE})"  # noqa: E501
_REFERENCE = r"""(?:\[redacted\]|\$(?:[{(]|[A-Z][A-Z_0-9]*\b|[a-z_]+\b)|[<{]|os\.|process\.)"""
_SETTING = r"(?i)true|false|none|null|nil|undefined"
# Secrets that are known by what stands before them, which is the group `lead` and is kept. Most texts have none, so
# a pattern is tried only on one that holds one of its cues, in any case.
_PLACED = {
    r"(?P<lead>://[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)": ("://",),
    r"(?P<lead>://[\w.-]{1,100}:)(?!\d+/)[^\s@]{1,200}(?=@)": ("://",),
    r"(?P<lead>(?i:<\w{0,20}(?:password|secret|token|apikey)>))[^<\s]{3,200}(?=</)": ("</",),
    r"(?P<lead>\bredis-cli\b[^\n]{0,100}? -a )\S+": ("redis-cli",),
    r"(?P<lead>://)[\w-]{24,}(?=@)": ("://",),
    r"(?P<lead>(?i:authorization)[\"']?: ?[\"']?(?:\w{3,8} )?)[\w.~+/=-]{8,}": ("author",),
    r"(?P<lead>\b[Bb]earer )(?=[\w.~+/=-]{0,80}\d)[\w.~+/=-]{12,}": ("bearer ",),
    r"(?P<lead>[Cc]ookie: ?)[\w.-]+=[^\s\"']+(?:; ?[\w.-]+=[^\s\"']+)*": ("cookie:",),
    r"(?P<lead>[?&](?i:sig|signature|x-amz-signature|key)=)[\w%+/=.-]{12,}": ("=",),
    r"(?P<lead>\bcurl\b[^\n]{0,200}? (?:-u|--user) ?[\"']?[^\s:]{1,100}:)[^\s\"']+": ("curl",),
    r"(?P<lead>\b(?:mysql\w{0,5}\b[^\n]{0,100}? -p|sshpass -p ?|docker login\b[^\n]{0,100}? -p ))\S+": (
        "mysql",
        "sshpass",
        "docker login",
    ),
    r"(?P<lead>(?:密码|密碼|パスワード|비밀번호)\s?[是为はは는:：=]?\s?)[!-~]{5,}": ("密", "パスワード", "비밀번호"),
}
_LONG_WORD = rf"(?<!\S)\S{{{SHORTEST},}}"
_LONG_RUN = r"(?<![A-Za-z0-9+])[A-Za-z0-9+]{32,}={0,2}"
RANDOM_SWITCHES = 0.45  # a random string changes between digits, capitals and small letters this often; a name does not


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use, since most runs of limbic redact nothing."""
    return re.compile(pattern)


def redact(text: str) -> str:
    if "-----BEGIN " in text or "PuTTY-" in text:
        text = _compiled(_BLOCKS).sub(MARK, text)
    long_words = max(map(len, text.split()), default=0) >= SHORTEST
    if long_words:
        text = _compiled(_LONG_WORD).sub(lambda word: _compiled(_SHAPED).sub(MARK, word[0]), text)
    holds = text.casefold().__contains__
    for pattern, cues in _PLACED.items():
        if any(map(holds, cues)):
            text = _compiled(pattern).sub(lambda match: match["lead"] + MARK, text)
    if any(map(holds, _NAME_CUES)):
        text = _compiled(_PURPOSED).sub(_named_value, _compiled(_NAMED).sub(_named_value, text))
    return _compiled(_LONG_RUN).sub(_random_run, text) if long_words else text


def _named_value(match: re.Match[str]) -> str:
    """`password=x` is a secret whatever x is. In prose, as in "the token is missing", only an odd word is one."""
    name, value, sign = match["name"], match["value"], match["sign"].strip().rstrip("*")
    word, password = value.strip("\"'`.:!?()*"), name.lower().startswith(("passw", "passphrase"))
    if _compiled(_REFERENCE).match(value.lstrip("\"'")) or _compiled(_SETTING).fullmatch(word):
        return match[0]
    if word.isdigit() and len(word) < 7 and name.lower() == "token":  # a count, as in max_token=4096
        return match[0]
    odd = len(word) >= 6 and any(c.isdigit() for c in word) and any(c.isalpha() for c in word)
    if name == "_key" and not odd and len(word) < 16:  # code, as in cache_key=user_id
        return match[0]
    before = match.string[max(match.start() - 30, 0) : match.start()]
    flag = not sign and bool(_compiled(r"--[a-z-]*\Z").search(before))
    stated = sign in ("=", ":=", "=>") or (sign in (":", "：") and (password or value[0] in "\"'" or len(word) >= 16))
    return match["lead"] + MARK if odd or flag or stated else match[0]


def _random_run(match: re.Match[str]) -> str:
    run = match[0]
    kinds = [0 if c.isdigit() else 1 if c.isupper() else 2 for c in run]
    switches = sum(a != b for a, b in zip(kinds, kinds[1:], strict=False))  # noqa: RUF007
    return MARK if len(set(kinds)) == 3 and switches >= RANDOM_SWITCHES * len(run) else run
