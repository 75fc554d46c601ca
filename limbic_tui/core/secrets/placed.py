"""Replaces secrets that have no label, and are known by their place: in a key file, an address or a command."""

import re

from limbic_tui.core.secrets.values import MARK, like_password, stands_in

# A key may be cut short, so its end need not match.
_KEY_FILE = (
    r"(?<!-)-{4,5} ?BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)? ?-{4,5}[\s\S]*?(?:-{4,5} ?END [A-Z0-9 ]{0,50}-{4,5}|\Z)"
    r"|PuTTY-User-Key-File-\d[\s\S]*"
)
_ARGUMENT = r"""(?P<value>"[^"\n]{1,200}"|'[^'\n]{1,200}'|\S+)"""
_LATER = r"\b[^\n]{0,200}? "
# Most texts have none of these, so a pattern is tried only on one that holds one of its cues, in any case.
_PLACES = {
    r"://[^\s/:@]{0,100}:(?P<value>[^\s/]{1,200})@": ("://",),
    r"://[\w.-]{1,100}:(?!\d+/)(?P<value>[^\s@]{1,200})@": ("://",),
    r"://(?P<value>[\w-]{24,200})@": ("://",),
    r":(?P<value>[^\s:]{1,100})@(?:tcp|unix)\(": ("@tcp(", "@unix("),
    r"(?:oracle:thin:|sqlplus )\w{1,50}/(?P<value>[^\s@]{1,100})": ("oracle:", "sqlplus"),
    r"\w:(?:\d{4,5}|\*):[\w*-]{1,60}:[\w-]{1,60}:(?P<value>[^\s:]{4,200})(?!\S)": (":5432:", ":*:"),  # .pgpass
    r"(?i:<[\w:-]{0,30}(?:password|passwd|secret|token|api_?key)\w{0,20}>)\s?(?P<value>[^<\s]{3,200})\s?</": ("</",),
    r"(?i:authorization)[\"']?[:=,] ?[\"']?(?:\w{3,10} )?(?P<value>(?![a-z]+\b)[\w.~+/=:-]{8,})": ("authorization",),
    r"\b(?i:bearer) (?P<value>(?=[\w.~+/=-]{0,80}\d)[\w.~+/=-]{12,})": ("bearer ",),
    r"(?i:cookie): ?(?P<value>[\w.-]{1,100}=[^\s\"';]+(?:; ?[\w.-]{1,100}=[^\s\"';]+)*)": ("cookie:",),
    r"[?&](?i:sig|signature|x-amz-signature|key|code)=(?P<value>[\w%+/=.-]{12,})": ("?", "&"),
    r"(?i:identified (?:with \w{1,40} )?by) " + _ARGUMENT: ("identified ",),
    rf"\b(?:curl|https?){_LATER}(?:-[uUa]|--user|--auth)[ =]?[\"']?[^\s:]{{1,100}}:(?P<value>[^\s\"']+)": (
        " -u",
        " --user",
        " -a ",
        " --auth",
    ),
    rf"\b(?:mysql\w{{0,5}}|mariadb|7z){_LATER}-p{_ARGUMENT}": ("mysql", "mariadb", "7z "),
    rf"\b(?:(?:docker|podman|az|oc|registry|cf) login|mongo(?:sh|dump|restore)?){_LATER}-p {_ARGUMENT}": (" -p ",),
    rf"\b(?:sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub){_LATER}-P ?{_ARGUMENT}": (" -p",),
    r"""(?i:auth|login|credentials?) ?[=:]? ?[(\[]["'][^"'\n]{1,100}["'], ?(?P<value>["'][^"'\n]{1,200}["'])""": (
        '",',
        "',",
    ),
    rf"\bsshpass -p ?{_ARGUMENT}": ("sshpass",),
    rf"\bredis-cli{_LATER}-a {_ARGUMENT}": ("redis-cli",),
    rf"(?:requirepass|masterauth|ConvertTo-SecureString|(?:store|key)pass) {_ARGUMENT}": (
        "pass ",
        "masterauth",
        "securestring",
    ),
    rf"\bldap\w{{3,8}}{_LATER}-w {_ARGUMENT}": ("ldap",),
    rf"\bhtpasswd -\w{{0,4}}b\w{{0,4}} \S{{1,200}} \S{{1,100}} {_ARGUMENT}": ("htpasswd",),
    rf"\becho (?:-n )?{_ARGUMENT} ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{{0,100}}--password-stdin)": ("echo ",),
    r"(?P<value>\$(?:2[aby]|argon2i?d?|apr1|[156y])\$[\w$=,./+]{20,})": ("$",),  # the hash of a password
}
# "log in as admin / x". Only a value that is unlike a word counts here.
_AFTER_USER = r"(?i:\b(?:log ?in|sign in|user(?:name)?|account)\b|账号|帳號)[^\n/]{0,50}? / (?P<value>[!-~]+)"


def redact_placed(text: str) -> str:
    if "BEGIN " in text or "PuTTY-" in text:
        text = re.sub(_KEY_FILE, MARK, text)
    holds = text.lower().__contains__
    for pattern, cues in _PLACES.items():
        if any(map(holds, cues)):
            text = re.sub(pattern, _without_value, text)
    if " / " in text:
        text = re.sub(_AFTER_USER, lambda at: _without_value(at) if like_password(at["value"]) else at[0], text)
    return text


def _without_value(found: re.Match[str]) -> str:
    if stands_in(found["value"].strip("\"';,.)")):
        return found[0]
    return found.string[found.start() : found.start("value")] + MARK + found.string[found.end("value") : found.end()]
