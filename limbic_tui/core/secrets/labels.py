"""Reads a label by its parts, so that `DB_PASSWORD_PROD`, `dbPassword` and `--db-password` all announce a password."""

import re
from collections.abc import Iterator

# The kinds of label. Each is also the name of its group in the patterns below.
PASSWORD = "PASSWORD"  # a person chose it, so it may be any word
KEY = "KEY"  # a program made it
MAYBE = "MAYBE"  # the label is as often about something else, as in `cache_key` or `password_file`

# These count anywhere in a label, as in PGPASSWORD. In order: English, German, Spanish, Portuguese, French, Italian,
# Russian, Chinese, Japanese and Korean. Each alternative starts with a plain letter, which makes the search quick.
_PASSWORD_WORDS = (
    r"passw(?:or)?d|pass[ _-]?(?:phrase|code)|sshpass|mnemonic|seed[ _-]?(?:phrase|words)"
    r"|recovery[ _-]?(?:phrase|words)"
    r"|passwort|kennwort|zugangsdaten|geheimzahl|contrase[nñ]a|palavra[ -]passe|mot[ _-]?de[ _-]?passe"
    r"|phrase secr[eè]te|parola d.ordine|парол|密码|密碼|口令|助记词|パスワード|パスフレーズ|暗証番号|合言葉"
    r"|비밀\s?번호|패스워드|비번|암호(?!화)"
)
_KEY_OF = ("api", "access", "account", "private", "auth", "signing", "encryption", "licen[cs]e", "master", "app")
_KEY_WORDS = "|".join(f"{purpose}[ _-]?key" for purpose in _KEY_OF) + (
    r"|secret|token(?!s|iz|is)|credential|recovery[ _-]?code|backup[ _-]?code|access[ _-]?code"
    r"|schl(?:ü|ue)ssel|geheimnis|credencia|segredo|jeton|токен|секрет|ключ"
    r"|密钥|秘钥|密鑰|金鑰|私钥|令牌|權杖|凭证|憑證|トークン|シークレット|秘密鍵|api\s?キー|アクセスキー|認証情報"
    r"|토큰|시크릿|api\s?키|비밀\s?키|인증\s?키|액세스\s?키"
)
# These count only as a whole part, or `pass` would be found in `bypass`.
_PASSWORD_PARTS = "pw|pwd|pswd|psw|pass|dbpass|psk|pin|otp|senha|clave|mdp|creds|пин"
_KEY_PARTS = "chave|llave|clé|clef|chiave|totp"
_MAYBE_PARTS = "keys?|tokens|auth|pat|salt|pepper|seed|jwt|hmac|sig|signature|cookie|sid|cle|bearer|license|dsn"
_MAYBE_WORDS = r"sess(?:ion)?id(?!\W{1,4}[0-9a-f]{8}-)|キー|鍵|키(?<![가-힣]키)"
# After the part that names a secret, one of these says that the value only describes it.
_DESCRIBES = re.compile(
    r"file|path|dir|url|uri|endpoint|name|length|len|size|count|limit|max|min|type|ttl|expir\w*|timeout|lifetime|field"
    r"|label|header|prefix|policy|regex|pattern|enabled|required|reset|input|error|usage|used|budget|provider|store"
    r"|manager|helper|mode|method|format|algorithm|ref|arn|env|var|rate|authentication|placeholder|hint|strength"
)
_WITHIN = re.compile(rf"(?P<PASSWORD>{_PASSWORD_WORDS})|(?P<KEY>{_KEY_WORDS})|(?P<MAYBE>{_MAYBE_WORDS})")
_WHOLE = re.compile(rf"(?P<PASSWORD>{_PASSWORD_PARTS})|(?P<KEY>{_KEY_PARTS})|(?P<MAYBE>{_MAYBE_PARTS})")
_CUE = re.compile("|".join((_PASSWORD_WORDS, _KEY_WORDS, _MAYBE_WORDS, _PASSWORD_PARTS, _KEY_PARTS, _MAYBE_PARTS)))
_LETTER = "A-Za-z0-9À-ÿЀ-ӿ"
_REST = re.compile(rf"(?:[{_LETTER}_]|[.-](?=[{_LETTER}])){{0,60}}")
_PART = re.compile(r"[A-ZÀ-ÞА-Я]?[a-zß-ÿа-я]+|[A-ZÀ-ÞА-Я]+(?![a-zß-ÿа-я])")
LONGEST = 60  # characters of a label on either side of the part that names a secret


class Label:
    def __init__(self, name: str, start: int, end: int, kind: str, ambiguous: bool) -> None:
        self.name, self.start, self.end, self.kind = name, start, end, kind
        self.ambiguous = ambiguous  # it is also an everyday word, as in "the tests pass"


def labels_in(text: str) -> Iterator[Label]:
    lower, end = text.replace("İ", "I").lower(), 0  # the one letter that grows longer in lower case
    for cue in _CUE.finditer(lower):
        if cue.start() < end:
            continue
        start = cue.start() - len(_rest(text[max(cue.start() - LONGEST, 0) : cue.start()][::-1], 0))
        # In Chinese, Japanese and Korean the value may follow with no space.
        end = cue.end() + (len(_rest(text, cue.end())) if re.match(f"[{_LETTER}]", cue[0][-1]) else 0)
        if label := _label(text[start:end], start):
            yield label


def _rest(text: str, start: int) -> str:
    found = _REST.match(text, start)
    return found[0] if found else ""


def _label(name: str, start: int) -> Label | None:
    lower = name.replace("İ", "I").lower()
    within = list(_WITHIN.finditer(lower))
    ends = {found.lastgroup: found.end() for found in within}
    for part in _PART.finditer(name):
        if whole := _WHOLE.fullmatch(part[0].lower()):
            ends[whole.lastgroup] = part.end()
    kind = next((kind for kind in (PASSWORD, KEY, MAYBE) if kind in ends), None)
    if kind is None:
        return None
    if any(_DESCRIBES.fullmatch(part.lower()) for part in _PART.findall(name[max(ends.values()) :])):
        kind = MAYBE
    ambiguous = not within and bool(re.search(r"pass|pin|pwd|clave", lower))
    return Label(name, start, start + len(name), kind, ambiguous)
