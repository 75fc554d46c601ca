"""Puts the simplest forms of other languages into English, word for word. What stays untranslated gives no check."""

import re

_T = r"(§\w\d+) "
# Languages that put the verb last are rewritten as whole clauses, so these come first.
_CLAUSES = (
    (rf"{_T}(?:ではなくて?|じゃなくて?|の代わりに|대신에?|말고) (?:, )?{_T}", r"instead of \1 , \2 "),
    (rf"{_T}[はを]?(?:直接)?(?:(?:編集|変更)し|触ら)ないで(?:ください)? ", r"never edit \1 "),
    (rf"{_T}[はを]?(?:(?:使わ|(?:使用|実行)し)ないで(?:ください)?|(?:使用)?禁止) ", r"never use \1 "),
    (rf"{_T}[을를은는] (?:수정|편집)하지 (?:마|마세요) ", r"never edit \1 "),
    (rf"{_T}[을를은는] (?:사용|실행)하지 (?:마|마세요) ", r"never use \1 "),
    (rf"{_T}(?:を(?:使って|使用して|使う)(?:ください|こと)?|[을를] 사용(?:하세요|해)) ", r"use \1 "),
    (rf"{_T}(?:を(?:必ず)?実行(?:して|する)(?:ください|こと)?|[을를] 실행(?:하세요|해)) ", r"run \1 "),
    (r"\bn(?:e |')(\w+) (?:jamais|pas) ", r"never \1 "),
    (rf"führe {_T}(.*)aus ", r"run \1 \2"),
    (rf"(verwende|benutze|nutze) {_T}(?:nicht|nie|niemals) ", r"never use \2 "),
)
# Chinese and Japanese have no spaces between these.
_SIGNS = {
    "before committing ,": "コミット(?:する|の)?前に|提交(?:代码)?之?前|커밋 전에",
    "instead of": "而不是|而非",
    "never": "不要|禁止|不得|别|別|切勿|请勿|請勿",
    "edit": "修改|编辑|編輯",
    "run": "运行|运行|執行|执行",
    "use": "使用|改用|用",
    "please": "请|請",
    ";": "。",
    ",": "、",
}
_WORDS = {
    "never": "niemals|nie|nicht|kein|nunca|никогда не|не",
    "instead of": "statt|anstatt|au lieu de|plutôt que|en lugar de|en vez de|вместо",
    "use": "verwende|benutze|nutze|utilise[rz]?|usa|(?<=never )uses|utiliza|используй(?:те)?",
    "run": "lance[rz]?|exécute[rz]?|ejecut(?:a|es)|запускай(?:те)?|запусти",
    "edit": "bearbeite|modifie[rz]?|edites|modifiques|редактируй(?:те)?|трогай",
    "before committing": "vor (?:dem|jedem) commit|avant de committer|antes de hacer commit|перед коммитом",
}


def in_english(words: str) -> str:
    for clause, english in _CLAUSES:
        words = re.sub(clause, english, words)
    for english, signs in _SIGNS.items():
        words = re.sub(signs, f" {english} ", words)
    for english, foreign in _WORDS.items():
        words = re.sub(rf"(?<!\S)(?:{foreign})(?= )", english, words)
    return "".join(word + " " for word in words.split())
