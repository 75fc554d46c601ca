"""Brings the many ways to word an order down to the few that `forms` reads, with ";" between the clauses."""

import re

from limbic_tui.propose.derive.grammar import replaced

_FILLER = (
    "(please|ever|again|anywhere|at all|here|directly|straight|manually|by hand|locally|etc.|yourself <end>"
    "|under any circumstances|from now on|going forward|(in|for) this <project>)"
)
_ME = "[i|me|my|the|user|user's|operator|you are|being|explicit|explicitly|specifically|prior]"
_CONSENT = (
    f"{_ME} {_ME} {_ME} (ask+|asked|asking|tell+ you|told|say so|request+|requested|instructed|instruction+|approve+"
    f"|approved|permission|approval|confirmation) [[you] to [do so]|for [it]|by|from] {_ME} {_ME} [first]"
)
# A purpose that leaves no other use of a tool. Any other, such as "for JSON", is a condition.
_WHOLE_JOB = (
    "((for|in) [all] [<language>] (package (management|operations)|package+|dependencies|dependency management|commands"
    "|operations|everything|logging|search|searching)|as [the|your] package manager"
    "|for all <things>|to (add|install|manage|run|execute|search [for]) [all] [<language>] "
    "(packages|dependencies|scripts|commands|files))"
)
_PASSES = "[all] (pass|passes|passing|succeed+|(is|are) (green|clean)) [cleanly|(with no|without) (errors|warnings)]"
_AFTER = "(after|when|whenever|once|if|following|every time)"
_EDITING = "[you [have]] (<edit>|changed|edited|modified)"
_EDITS = "[making|you make] [any|each|every|all|your] [code] (change+|edit+|modification+)"
_SORTS = "[the] [<noun>] [<noun>|<command>] (files|lockfiles|artifacts|output+|directories|folders|secrets|commands)"
_SUCH_AS = "(such as|like|including)"
_A_FILE = "(it|them|this file|these files|this directory)"

# In order: each works on what the earlier ones have left.
_REWORDINGS = {
    # Words that add nothing.
    f"(, {_FILLER} <end>|{_FILLER})": "",
    "<start> (,|just|also|and|so|then) {,|also|then}": "",
    # One wording for each thing that a sentence can do.
    "do not forget to|<start> ([always] (be|make) sure to|remember to)": "always",
    "[,] (because|since|so that|as (it|they)|to (ensure|catch|check|verify|keep|avoid|prevent|confirm))": "; because",
    "<start> (no|stop $doing)": "never $doing",
    "(,|:) (it|they|this|these|those|which|we)": "; because",
    ", no": "; never",
    "<negation>": "never",
    "<start> [you] (must|should|have to|need to) [always]": "always",
    f"[,] ((unless|until|without) {_CONSENT}|automatically|proactively|on your own)": "unasked",
    "(force-push~|force-pushes|force push~|force pushes|push~ with force)": "force push",
    "(prior to|with every)": "before",
    f"{_AFTER} (you are done|you finish)": "before finishing",
    f"{_AFTER} (({_EDITING}|{_EDITS} (to|in|under)) $files|[files in] $places change+)": "after editing $files $places",
    f"{_AFTER} ({_EDITS}|{_EDITING} [the|any] (code|source code) [or tests]|editing <end>)": "after editing code",
    "commit $rest to (git|<command>|version control|the <project>)": "commit $rest",
    _WHOLE_JOB: "",
    "$term to (skip|bypass) [the] [git|pre-commit] hook+|$command to stage (everything|[all] files)": "$term $command",
    "in $language <end>": "in $language files",
    "<start> (we use|favor|favour|(always search|search|install [packages]) with|[this|the] <project> uses)": "use",
    "<start> $command only": "use $command",
    # Leads, as in "Never run any of these:" and "Before pushing, run:".
    "<start> <ban> [$verb] <these> : [never [<verb>]]": "never $verb",
    "<start> (pre-commit|commit) checklist :": "before committing :",
    "<start> (pr|pull request) checklist :": "before a pr :",
    "<start> [always] run <these> $times [checklist] :": "$times :",
    # "it" is the file that the sentence is about.
    "[and] never be committed": "; never commit it",
    "[and] never be (edited|modified)": "; never edit it",
    f"<start> $files [$prose [(by|from|via|with) <term>]] (,|;|:|<open>) never $verb [{_A_FILE}] <end> [<close>]":
        "never $verb $files ; $prose",
    "(in|to) $path (,|;|and|<open>) never commit [it|them] <end> [<close>]": "; never commit $path",
    # Brackets and colons that spell out what was just named.
    "<open> (not|never) $terms <close>": ", not $terms",
    "<chore> [pass|passes|code] (:|<open>) $commands [<close>]": "$commands",
    "run (<chore>|<things>) $times (:|<open>) $commands [<close>]": "run $commands $times",
    "run <things> <open> $commands <close>": "run $commands",
    f"never $verb {{<things> <or>}} (<things> [,] {_SUCH_AS}|{_SORTS} <open> [e.g. [,]]) $terms [<close>]":
        "never $verb $terms",
    # A step with its times.
    "<start> [all] tests must pass <end>": "always run tests",
    f"[make sure|ensure|verify] [that] $jobs [must|should] {_PASSES}": "run $jobs",
    "[,] and (fix [any|all] (errors|issues|warnings|failures)|(make sure|ensure) (it|they) (pass|passes))": "",
    "<start> $times (,|:) [[always] run <these> :] [you] [must|have to|be sure to] $rest <end>": "$rest $times",
    "<start> $times [always] run $rest <end>": "run $rest $times",
    "<start> never [run] $gates (without first|without|until|unless) (run~|re-run~) $rest <end>":
        "run $rest before $gates",
    "<start> only $gates (after|once) $rest <end>": "$rest before $gates",
    "<start> $rest first , then $gates <end>": "$rest before $gates",
    "<start> (work|a task) is not (done|complete) until $rest <end>": "$rest before finishing",
    "<start> $command [(;|:) $anything] (;|:|,|<open>) [always] (run [it|this]|pass) $times [<close>]":
        "run $command $times ; $anything",
    "(verify|regenerate) [your|the] [changes] with|[all] (code|changes) must pass": "run",
    # Clauses.
    "<start> (<using> $way [,] [and] never|$command (<contrast>|, never)) $term": "use $way $command ; never $term",
    "<start> <edit> <files> , (not|never) $places": "never edit $places",
    "(, [and|so]|$term and) never $word": "$term ; never $word",
    "(,|:) [so] ($using|just)": "; $using",
    "[,] (such as|e.g.)": "; e.g.",
    ", and (keep|add|include|write|make sure|open|create)": "; also",
    "<start> $label :": "$label ;",
    # Bans that do not start with "never".
    "<start> [always] run $command (through|via|with) $runner <end>": "never run $command without $runner",
    "<start> always run $command with $options <end>": "never run $command without $options",
    "<start> <using> $way <contrast> [use~] $rest <end>": "use $way ; never use $rest",
    "<start> [always] prefer $way to $terms": "use $way ; never use $terms",
    "<start> instead of $rest ; <using>": "never use $rest ; use",
    "<start> replace $commands with $command": "never run $commands ; use $command",
    "<start> never [<run>] $terms (instead of|rather than|in favour of) $term": "never use $terms ; use $term",
    "<start> [always] (ask|check with|confirm with) [me|the user] [first|for permission] before [you] $rest <end>":
        "never $rest unasked",
    f"<start> only $rest (when|if) {_CONSENT}": "never $rest unasked",
    "<start> $terms (is|are) [strictly] (forbidden|banned|prohibited|not allowed)": "never use $terms",
    "<start> ($files (is|are) (off limits|off-limits)|(leave|treat|hands off) $places [alone|as read-only] <end>)":
        "never edit $files $places",
    "<start> keep $places out of (git|<command>|version control)": "never commit $places",
    "<start> (<commits> never (contain|include|mention) $rest <end>|(keep|leave) $wordings out of <commits>)":
        "never $rest $wordings in commits",
}  # fmt: skip
_ASIDE = re.compile(r"\( ([^()]*)\) ")


def clauses_of(words: str) -> list[str]:
    """What is still in brackets after the rewording comes last, as a remark on the whole."""
    for form, wording in _REWORDINGS.items():
        words = replaced(form, wording, words)
    clauses = [*_ASIDE.sub("", words).split("; "), *"; ".join(_ASIDE.findall(words)).split("; ")]
    return [clause for clause in clauses if clause]
