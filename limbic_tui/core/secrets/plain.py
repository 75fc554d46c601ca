"""Tells that a short text gives `redact` nothing to go by, in far less time than loading its patterns takes."""

LONGEST_WORD = 19  # characters; a random key has more
# Every place of a secret has one of these in it.
_PLACES = (
    "://", "@tcp(", "@unix(", "$", "|", "=", "</", "----", " / ", " -p", ":5432:", ":*:", "curl", "http", "redis-cli",
    "ldap", "putty", "identified", "oracle", "sqlplus", "securestring", "authorization", "masterauth", "repass",
    "keypass", "htpasswd",
)  # fmt: skip
# Every label has one of these in it, or is one of the short words.
_LABELS = (
    "pass", "pw", "psw", "psk", "otp", "key", "token", "secr", "cred", "auth", "login", "bearer", "cookie", "mnemonic",
    "seed", "recovery", "backup", "access", "salt", "pepper", "jwt", "hmac", "signature", "sess", "licen", "dsn",
    "wort", "zugang", "geheim", "schl", "contrase", "senha",
    "clave", "chave", "llave", "chiave", "segredo", "jeton", "mdp", "clé", "clef", "parola", "парол", "токен", "секрет",
    "ключ", "пин", "密", "钥", "鑰", "鍵", "口令", "助记", "令牌", "權杖", "凭证", "憑證",
    "パス", "暗証", "合言葉", "トークン", "シークレット", "キー", "認証",
    "비밀", "패스", "비번", "암호", "토큰", "시크릿", "키",
)  # fmt: skip
_SHORT_LABELS = ("pin", "pat", "sig", "sid", "cle")
# A label gives away only a value with a digit or a symbol in it, or one that a sign or one of these words announces.
_ANNOUNCING = (" is ", "--", " '", "',", "set", "env ", "arg ", "login ")
_HARMLESS = " ,.'`/_-，、。"


def is_plain(text: str) -> bool:
    lowered = text.lower()
    if any(map(lowered.__contains__, _PLACES)) or any(map(_may_be_random, text.split())):
        return False
    if not any(map(lowered.__contains__, _LABELS)) and not any(map(_has_short_label, text.split())):
        return True
    only_words = all(letter.isalpha() or letter in _HARMLESS for letter in text)
    return only_words and not any(map(lowered.__contains__, _ANNOUNCING))


def _has_short_label(word: str) -> bool:
    """As `pin`, `myPin` and `db_pin` have, and "keeping" has not."""
    bare = word.rstrip(",.")
    is_ordinary = bare.isascii() and bare.isalpha() and bare[1:].islower()
    return any(bare.lower() == label if is_ordinary else label in bare.lower() for label in _SHORT_LABELS)


def _may_be_random(word: str) -> bool:
    own = [letter for letter in word if letter.isascii()]
    return len(own) > LONGEST_WORD and any(letter.isdigit() or letter.isupper() for letter in own)
