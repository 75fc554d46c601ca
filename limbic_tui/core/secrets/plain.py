"""Tells that a short text gives `redact` nothing to go by, in far less time than loading its patterns takes."""

from limbic_tui.core.tokens import words_of

LONGEST_WORD = 19  # characters; a random key has more
# Every label and every place of a secret has one of these in it, or is one of the short words.
_SIGNS = (":", "=", "@", "<", "$", "?", "&", "|", '"', "',", " -", "---", " / ")
_PIECES = (
    "pass", "pw", "psw", "psk", "otp", "key", "token", "secr", "cred", "auth", "login", "bearer", "cookie", "mnemonic",
    "seed", "recovery", "backup", "access", "salt", "pepper", "jwt", "hmac", "signature", "sess", "licen", "dsn",
    "identified", "oracle", "sqlplus", "securestring", "putty", "wort", "zugang", "geheim", "schl", "contrase", "senha",
    "clave", "chave", "llave", "chiave", "segredo", "jeton", "mdp", "clé", "clef", "parola", "парол", "токен", "секрет",
    "ключ", "пин", "密", "钥", "鑰", "鍵", "口令", "助记", "令牌", "權杖", "凭证", "憑證",
    "パス", "暗証", "合言葉", "トークン", "シークレット", "キー", "認証",
    "비밀", "패스", "비번", "암호", "토큰", "시크릿", "키",
)  # fmt: skip
_SHORT_WORDS = ("pin", "pat", "sig", "sid", "cle")


def is_plain(text: str) -> bool:
    lowered = text.lower()
    if any(map(lowered.__contains__, _SIGNS + _PIECES)):
        return False
    spaced = "".join([letter if letter.isascii() else " " for letter in text]).split()
    named = [word.lower() for word in spaced if not word.isalpha() or not word[1:].islower()]  # as `myPin` or `db_pin`
    hidden = any(short in word for word in named for short in _SHORT_WORDS)
    return not hidden and set(words_of(text)).isdisjoint(_SHORT_WORDS) and all(len(w) <= LONGEST_WORD for w in spaced)
