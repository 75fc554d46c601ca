"""What a sentence may name in plain words: programs, files, deeds, jobs and pieces of code."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These are English too, so they are programs only where the words around them say so.
ALSO_ENGLISH = _words("make just task go find black cat kill sleep head tail echo touch trash bundle swift next")
PROGRAMS = ALSO_ENGLISH | _words(
    "git gh glab npm pnpm yarn bun npx bunx deno node uv uvx pip pip3 pipx poetry pipenv conda pdm hatch cargo mise "
    "turbo nx docker docker-compose podman kubectl helm terraform tofu pulumi aws gcloud az brew apt apt-get gradle "
    "mvn dotnet flutter dart mix rake rails composer gem ruff biome prisma alembic playwright vite wrangler vercel "
    "supabase golangci-lint pre-commit systemctl bazel nix jj vitest python python3 ruby php bash pytest tox nox mypy "
    "isort flake8 pylint pyright eslint prettier tsc jest rspec rubocop gofmt cmake xcodebuild swiftlint shellcheck "
    "grep rg ripgrep fd sed awk ls rm mv cp cd chmod chown sudo dd curl wget ssh scp rsync pkill killall jq psql mysql"
)
SUBCOMMANDS = _words(
    "add amend apply build check checkout cherry-pick ci clean clippy commit compose create delete deploy destroy dev "
    "down drop exec fmt format gen generate install lint merge migrate origin pip plan pr prune publish pull push "
    "rebase release reset restore rm run stash start sync system test typecheck up update upgrade verify vet "
    "volume"
)
SUFFIXES = _words(
    "py js jsx mjs ts tsx go rs java kt swift c h cpp cs rb php sh sql md mdx rst txt json yaml yml toml ini cfg lock "
    "sum mod xml html css scss csv env pem key proto ipynb snap tf vue svelte graphql prisma plist pbxproj db pyc"
)
FILE_NAMES = _words("makefile dockerfile justfile gemfile node_modules __pycache__")
LANGUAGES = {
    "python": ["*.py"], "typescript": ["*.ts", "*.tsx"], "javascript": ["*.js", "*.jsx", "*.mjs"], "rust": ["*.rs"],
    "go": ["*.go"], "java": ["*.java"], "swift": ["*.swift"], "ruby": ["*.rb"], "sql": ["*.sql"], "markdown": ["*.md"],
}  # fmt: skip
TOOLS = _words("TodoWrite TaskCreate WebFetch WebSearch AskUserQuestion EnterPlanMode")
LIBRARIES = _words("requests lodash moment axios jquery")
EMOJI = "/[\U0001f300-\U0001faff\u2600-\u2712\u2728\u274c\u2b50]/"
CONVENTIONAL = r"/^[a-z]+(\([^)]*\))?!?: /"
# What "use X" rules out, where a project can have only one of them.
_NODE = ("npm", "yarn", "pnpm")
RIVALS = {
    **{name: [other for other in _NODE if other != name] for name in (*_NODE, "bun")},
    "uv": ["pip install", "poetry", "pipenv"], "uv add": ["pip install"], "poetry": ["pip install"],
    "uv run": ["python", "pytest"], "poetry run": ["python", "pytest"],
}  # fmt: skip
# What a ban on the first does not mean.
SPARED = {
    "git restore": ["git restore --staged"],
    "npm|pip install *": ["pip install -r|-e"],
    ".env.*": [".env*.example", ".env*.sample", ".env*.template"],
}

# Each table below gives the patterns for a form, in the notation of `grammar`.
FILES = {
    **{f"{language} (file+|code)": patterns for language, patterns in LANGUAGES.items()},
    "changelog [entry]": ["CHANGELOG*"],
    "readme [file+]": ["README*"],
    "(lockfile+|lock file+)": ["*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"],
    "(generated|auto-generated) (file+|code)":
        ["generated/", "__generated__/", "gen/", "*.generated.*", "*.gen.*", "*_pb2.py", "*.pb.go"],
    "vendored (file+|code)": ["vendor/", "third_party/"],
    "migration+ [file+]": ["migrations/", "migrate/"],
    "(docs|documentation [files])": ["<docs>"],
    "(tests|test files)": ["<tests>"],
}  # fmt: skip
_WORK = "[a|the|your|my|any|each|every|all] [code] [change+|work|task+|anything|it|turn]"
_PR = "[a|an|the|any|each|every|your] (pr+|pull request+)"
FORCED = ["git push --force", "git push --force-with-lease"]
DEEDS = {
    "force push": FORCED,
    f"(commit~|(make~|create~) commits) {_WORK}": ["git commit"],
    f"push~ {_WORK} [to [the] (remote|origin|github)]": ["git push"],
    f"stash~ {_WORK}": ["git stash"],
    "rebase~": ["git rebase"],
    "amend~ [a|any] [commit+]": ["git commit --amend"],
    "(hard reset~|hard-reset~)": ["git reset --hard"],
    "(skip~|bypass~) [the|any] [git|pre-commit|commit] hook+ [with <option>|<open> <option> <close>]":
        ["git commit|push --no-verify"],
    "(discard~|throw~ away) [my|any] [uncommitted|local] (work|changes)":
        ["git reset --hard", "git checkout --", "git checkout|switch -f", "git restore", "git clean -f",
         "git stash drop|clear"],
    f"merge~ {_PR}": ["gh pr merge"],
    f"(open~|create~) {_PR}": ["gh pr create"],
    "(open~|create~) [a] draft (pr+|pull request+)": ["gh pr create --draft"],
    "(add~|install~|introduce~|new) [a|any] [new] (dependency|dependencies|package+)":
        ["npm|pip install *", "pnpm|yarn|bun|uv|poetry|cargo add", "go get"],
    "(start~|run~) [the|a] (dev|development) server+": ["npm|pnpm|yarn|bun dev", "next dev"],
    "publish~ [the|a|any] package+": ["npm|pnpm|yarn|bun|uv|poetry|cargo|changeset|lerna publish", "twine upload"],
    "run~ [the] tests": ["<tests>"],
    "(use~|spawn~) (subagents|sub-agents)": ["tool:Task|Agent"],
}  # fmt: skip
JOBS = {
    "(test+|test suite)": ["<tests>"], "(lint|linter+|linting) [checks]": ["<lint>"],
    "(format|formatter+|formatting)": ["<format>"], "(build|rebuild)": ["<build>"],
    "(typecheck+|type-check+|type (check+|checker|checking))": ["<typecheck>"],
}  # fmt: skip
GATES = {
    f"(finish~|stop~|complete~|end~|report~ back|are done|handoff|hand~ {_WORK} (back|off|over)) {_WORK}": ["stop"],
    f"(say~ [that]|tell~ me|consider~|declare~|mark~|call~|claim~) ({_WORK}|you) [is|are|as] (done|complete)": ["stop"],
    f"[a|each|every|any|make~ a] (commit~|commits) {_WORK}": ["commit"],
    f"[a|each|every|any] push~ {_WORK}": ["push"],
    f"[open~|create~|submit~|raise~] {_PR}|submit~ {_WORK}|request~ [a] review": ["pr"],
    "merge~": ["gh pr merge"],
}
BRANCHES = {**{name: [name] for name in ("main", "master", "develop", "trunk")}, "default branch": ["main", "master"]}
MOVES = {"(commit~|commits)": ["commit"], "(push~|pushes)": ["push"], "work~": ["commit", "push", "edit"]}
ACTS = {
    "<edit>": ["create", "edit", "delete"], "(read~|open~)": ["read"], "create~": ["create"], "delete~": ["delete"],
}  # fmt: skip
CREDITS = {
    "co-authored-by": ["Co-Authored-By"],
    "(yourself|claude) as [a] co-author|(ai|claude [code]|bot) (attribution|signature+|co-author)": [
        r"/co-authored-by:.*(claude|anthropic|codex|openai|copilot|gemini|cursor|bot\b)/i",
        r"/generated (with|by) \W*(claude|codex|ai\b)/i",
    ],
}
WORDINGS = {**CREDITS, "claude [code]": [r"/\bClaude\b/"], "emoji+": [EMOJI], "(em dashes|em-dashes)": ["—"]}
_OUTSIDE_A_COMMENT = r"^([^#]*[^\w.#])?"
# As plain words, most of these would be found in every comment.
CODE = {
    "any [type+]": [r"/(:|\bas|<) ?any *([^\w ]|$|as )|, any>/"], "as any": [r"/\bas any *([^\w ]|$|as )/"],
    "print [statement+|call+]": [rf"/{_OUTSIDE_A_COMMENT}print\(/"], "eval": [rf"/{_OUTSIDE_A_COMMENT}eval\(/"],
    "unwrap": [".unwrap("], "expect": [".expect("],
    "var": [r"/^\s*var \w/"], "debugger [statement+]": [r"/^\s*debugger\b/"], "default export+": ["export default"],
    "(wildcard|star) import+": [r"/^from \S+ import \*/"], "(bare except|except:)": ["except:"],
    "todo+ [comment+]": [r"/\bTODO\b/"], "emoji+": [EMOJI], "[#] type: ignore": ["type: ignore"],
    **{name: [name] for name in ("fixme", "noqa", "eslint-disable", "!important")},
}  # fmt: skip
# In other languages these words are right, or are found only in comments.
ONLY_IN = {
    CODE["any [type+]"][0]: LANGUAGES["typescript"], CODE["as any"][0]: LANGUAGES["typescript"],
    CODE["var"][0]: LANGUAGES["typescript"] + LANGUAGES["javascript"],
}  # fmt: skip
