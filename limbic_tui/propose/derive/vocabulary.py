"""The words by which a sentence's commands, files and code are told from its English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Programs whose next plain word is a subcommand or a target.
WITH_SUBCOMMANDS = _words(
    "git gh glab npm pnpm yarn bun npx bunx deno uv uvx pip pip3 pipx poetry pipenv conda pdm hatch cargo rustup go "
    "make just task mise turbo nx docker docker-compose podman kubectl helm terraform tofu pulumi aws gcloud az brew "
    "apt apt-get yum dnf pacman gradle mvn dotnet swift flutter dart mix bundle rake rails composer gem ruff biome "
    "prisma alembic django-admin playwright cypress vite next wrangler vercel fly flyctl heroku supabase firebase "
    "golangci-lint pre-commit systemctl bazel nix jj hg svn zig drizzle-kit dbt cdk expo pod sbt vitest"
)
PROGRAMS = WITH_SUBCOMMANDS | _words(
    "python python2 python3 node nodejs ts-node tsx ruby perl php java bash sh zsh pytest unittest tox nox mypy "
    "isort flake8 pylint eslint prettier tsc jest mocha rspec rubocop phpunit gofmt goimports rustfmt clippy cmake "
    "ninja gcc clang xcodebuild swiftlint shellcheck grep egrep rg ripgrep ag ack find fd fdfind sed awk sd cat bat ls "
    "eza exa rm rmdir trash mv cp cd chmod chown sudo su dd curl wget httpie ssh scp rsync kill pkill killall sleep "
    "head tail less vim vi nano jq yq psql mysql sqlite3 redis-cli mongo mongosh tmux screen nohup xargs echo touch "
    "pyright black tar unzip virtualenv nvm pyenv webpack ast-grep lsof netstat ifconfig reboot shutdown dropdb"
)
# These are English too, so they are programs only where the words around them say so.
ALSO_ENGLISH = _words(
    "make just task go find black next fly mix bundle gem swift dart cat bat kill sleep head tail less screen echo "
    "touch trash node hatch poetry composer pod rails java ruby python php perl bash ninja flutter tsx expo pre-commit"
)
SUBCOMMANDS = _words(
    "clean test tests lint build check fmt format install all deploy release vet run mod get generate dev ci verify "
    "distclean migrate typecheck docs add exec publish"
)
NOT_AN_ARGUMENT = _words(
    "a an the and or but nor not never no instead rather than over before after when whenever while if unless until "
    "without with in on at to for from of by as into inside within under via through because since so then first "
    "again here there anymore ever always at all yourself itself is are was were has have had does do don't must "
    "should can can't will won't it its it's this that these those they we you i please use using prefer only too also "
    "commands command calls call cli tool tools passes pass passed succeeds succeed fails fail once every each any "
    "anywhere everywhere now either which where against during across except even just prior afterwards "
    "statt anstatt anstelle nicht vor aus au avant pas et ou en antes no em ao e y o mais "
    "wipes breaks deletes takes needs stays gets runs works exits"
)
NOT_A_PROGRAM = NOT_AN_ARGUMENT | _words(
    "them anything everything things tests test code scripts script migrations builds build linter lint linting "
    "formatter server servers away out off ahead up down wild long multiple many several more other destructive "
    "typecheck checks queries jobs benchmarks experiments agents subagents unit integration full whole your our my"
)
SUFFIXES = _words(
    "py pyi js jsx mjs cjs ts tsx go rs java kt swift c h cpp hpp cs rb php sh sql md mdx rst txt json jsonl yaml yml "
    "toml ini cfg conf lock lockb sum mod xml html css scss csv env pem key proto ipynb snap tf gradle vue svelte pb "
    "graphql prisma plist pbxproj db sqlite png svg pyc bak"
)
FILE_NAMES = _words("makefile dockerfile justfile gemfile node_modules __pycache__ codeowners")
NOT_FILES = _words(
    "node.js next.js vue.js nuxt.js three.js d3.js moment.js and/or ci/cd i/o n/a w/o read/write process.env"
)
# Lower-case words that are source code, not commands.
CODE = _words(
    "var let const any unknown print println printf eval exec unwrap expect panic debugger goto unsafe assert alert "
    "require import from as except enum interface type class global lambda null undefined nil new float double raw "
    "requests httpx urllib lodash moment dayjs axios fetch jquery pathlib logging logger pandas polars mock "
    "pickle noqa todo fixme def fn func public private static select export default async await throw catch"
)
CODE_NAMES = {
    "console.log": "console.log", "console logs": "console.log", "todo": "TODO", "todos": "TODO", "fixme": "FIXME",
    "fixmes": "FIXME", "debugger": "debugger", "ts-ignore": "@ts-ignore", "noqa": "noqa",
    "eslint-disable": "eslint-disable",
}  # fmt: skip
LANGUAGES = {
    "python": ["*.py"], "typescript": ["*.ts", "*.tsx"], "javascript": ["*.js", "*.jsx", "*.mjs"], "rust": ["*.rs"],
    "go": ["*.go"], "golang": ["*.go"], "java": ["*.java"], "kotlin": ["*.kt"], "swift": ["*.swift"], "ruby": ["*.rb"],
    "css": ["*.css", "*.scss"], "sql": ["*.sql"], "markdown": ["*.md"], "yaml": ["*.yml", "*.yaml"], "php": ["*.php"],
    "shell": ["*.sh"], "terraform": ["*.tf"], "proto": ["*.proto"], "ts": ["*.ts", "*.tsx"], "js": ["*.js", "*.jsx"],
}  # fmt: skip
# What "always use X" rules out.
_NODE = ("npm", "yarn", "pnpm")
RIVALS = {
    **{name: [other for other in _NODE if other != name] for name in (*_NODE, "bun")},
    "uv": ["pip", "poetry", "pipenv"], "poetry": ["pip install"], "uv add": ["pip install"], "rg": ["grep"],
    "ripgrep": ["grep"], "fd": ["find"], "podman": ["docker"], "docker compose": ["docker-compose"],
    "python3": ["python"], "trash": ["rm"], "uv run": ["python", "pytest"], "poetry run": ["python", "pytest"],
    "bunx": ["npx"], "tofu": ["terraform"], "uv pip": ["pip"],
}  # fmt: skip
EMOJI = "/[\U0001f300-\U0001faff\u2600-\u2712\u2728\u274c\u2b50]/"
LOCK_FILES = ["*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"]
