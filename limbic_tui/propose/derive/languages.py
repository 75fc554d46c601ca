"""Puts the few words that give a rule its shape into plain English. The commands and paths need no translation."""

import re

_T = r"(§\w\d+)"
# Languages that put the verb last are rewritten as whole clauses, so these come first.
_PHRASES = (
    (rf"{_T}\s*(?:ではなく|じゃなく|の代わりに|대신에?|말고)\W*{_T}.*", r"use \2 instead of \1"),
    (
        rf"{_T}[^§。.]{{0,16}}(?:編集|変更|修正|触ら|수정|편집|변경)[^§。.]{{0,4}}(?:ない|禁止|지 ?마|금지|지 않)\w*",
        r" never edit \1; ",
    ),
    (rf"{_T}[^§。.]{{0,16}}(?:ないで|しない|使わない|禁止|지 ?마|금지|지 않)\w*", r" never use \1; "),
    (rf"{_T}\s*(?:を|[을를])\s*(?:使|사용)\w*", r" use \1 "),
    (rf"{_T}\s*(?:を|[을를])\s*(?:必ず)?(?:実行|실행)\w*", r" run \1 "),
    (r"(?:コミット(?:する|の)?|提交(?:代码)?之?)前に?|커밋(?:하기)? ?전에", " before committing, "),
    (r"(?:プッシュ(?:する|の)?|推送之?)前に?|푸시(?:하기)? ?전에", " before pushing, "),
    (r"(?:修改|编辑|改完)代码之?后|コードを(?:編集|変更)した(?:ら|後)", " after editing code, "),
    ("而不是|而非|代替", " instead of "),
    ("不要|禁止|不得|不许|不能|别|切勿|请勿", " never "),
    ("修改|编辑|改动", " edit "),
    ("运行|执行", " run "),
    ("使用|改用|用", " use "),
    (r"\bn(?:e |')(\w+) (?:jamais|pas|plus)\b", r"never \1"),
)
_WORDS = {
    "never": "niemals|nie|nicht|kein|keine|jamais|pas|nunca|jamás|não|nao|никогда не|не|mai|non",
    "instead of": "statt|anstatt|anstelle von|au lieu de|plutôt que|"
                  "en lugar de|en vez de|em vez de|ao invés de|вместо|invece di",
    "use": "verwende|benutze|nutze|verwenden|benutzen|utilise[rz]?|usa|usar|(?<=never )uses|utiliza|"
           "используй(?:те)?|использовать",
    "run": "führe|ausführen|lance[rz]?|exécute[rz]?|ejecut(?:a|ar|es)|executar|rode|запускай(?:те)?|запусти|esegui",
    "edit": "bearbeite|ändere|modifie[rz]?|edit(?:es|ar|e)|modifi(?:ques|car|que)|редактируй(?:те)?|изменяй|трогай",
    "before committing,": "vor (?:dem|jedem) commit|avant (?:de committer|chaque commit)|"
                          "antes de (?:hacer |cada |fazer )?commit(?:ar)?|перед коммитом",
}  # fmt: skip
_ROUNDABOUT = (
    (r"\b(?:you(?: are|'re) not (?:allowed |permitted )?|it(?: is|'s) (?:forbidden|not allowed) )to\b", "never"),
    (r"\bi (?:(?:don't|do not|never) want you|(?:told|asked) you not) to\b", "never"),
    (r"\b(?:(?:be|make) sure|remember|you (?:have|need)|i want you) to (?=run|use|update|add)", "always "),
    (r"\b(?:from now on|going forward|in (?:the )?future)\b,? ?", ""),
    (r"^(?:in|for) [\w ]{1,30}? (?=(?:use|never|always|don't|do not)\b)", ""),
    (r"^(use .*) in favou?r of\b", r"\1 instead of"),
    (r",? in favou?r of\b", "; use"),
    (r"^favou?r\b", "prefer"),
    (r"^following\b", "after"),
    (r"^commits (?:must|should) (?:not|never) go\b", "never commit"),
)
_FOREIGN = re.compile(rf"[^\x00-\x7f§—–…→]|\b(?:{'|'.join(_WORDS.values())})\b(?!-)")


def in_english(text: str) -> str:
    for pattern, plain in _ROUNDABOUT:
        text = re.sub(pattern, plain, text)
    if not _FOREIGN.search(text):
        return text
    for pattern, english in _PHRASES:
        text = re.sub(pattern, english, text)
    for english, foreign in _WORDS.items():
        text = re.sub(rf"\b(?:{foreign})\b(?!-)", english, text)
    text = text.translate(str.maketrans("，。；、！", ",.;,!"))
    # German puts the negation last.
    return " ".join(re.sub(rf"\b(use|run|edit) {_T} never\b", r"never \1 \2", text).split())
