"""The programs, files and pieces of code that a sentence may name without backticks."""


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
    "rebase release reset restore rm run stash start sync system test typecheck up update upgrade verify vet"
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
# Each key here and below is a form, as `grammar` describes.
FILE_NOUNS = {
    "changelog [entry]": ["CHANGELOG*"],
    "readme": ["README*"],
    "(lockfile+|lock file+)": ["*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"],
    "(generated|auto-generated) (file+|code)":
        ["generated/", "__generated__/", "gen/", "*.generated.*", "*.gen.*", "*_pb2.py", "*.pb.go"],
    "vendored (file+|code)": ["vendor/", "third_party/"],
    "(migration+|migration file+)": ["migrations/", "migrate/"],
    "(docs|documentation)": ["<docs>"],
    "(tests|test files)": ["<tests>"],
}  # fmt: skip
JOBS = {
    "(test+|test suite)": "<tests>", "(lint|linter+|linting)": "<lint>", "(format|formatter)": "<format>",
    "(typecheck|type-check|type check+|type checker)": "<typecheck>", "(build|rebuild)": "<build>",
}  # fmt: skip
# As plain words, most of these would be found in every comment.
CODE = {
    "any": r"/(:|\bas|<) ?any\b/", "as any": "as any", "print": r"/(^|[^\w.])print\(/", "var": r"/\bvar \w/",
    "unwrap": ".unwrap(", "eval": r"/(^|[^\w.])eval\(/", "todo": "/\\bTODO\\b/", "fixme": "FIXME", "noqa": "noqa",
    "debugger": r"/^\s*debugger\b/", "console.log": "console.log", "@ts-ignore": "@ts-ignore",
    "@ts-nocheck": "@ts-nocheck", "type: ignore": "type: ignore", "# type: ignore": "type: ignore",
    "eslint-disable": "eslint-disable", "!important": "!important", "default export": "export default",
    "wildcard import": "import *", "bare except": "except:", "println!": "println!", "dbg!": "dbg!",
}  # fmt: skip
LIBRARIES = _words("requests lodash moment axios jquery")
# What "use X" rules out, where a project can have only one of them.
_NODE = ("npm", "yarn", "pnpm")
RIVALS = {
    **{name: [other for other in _NODE if other != name] for name in (*_NODE, "bun")},
    "uv": ["pip install", "poetry", "pipenv"], "uv add": ["pip install"], "poetry": ["pip install"],
    "uv run": ["python", "pytest"], "poetry run": ["python", "pytest"],
}  # fmt: skip
EMOJI = "/[\U0001f300-\U0001faff\u2600-\u2712\u2728\u274c\u2b50]/"
