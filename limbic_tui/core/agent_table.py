"""The table of agents: what the hook must know of each. The rest is in the agent's package under `agents/`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Agent:
    """One row. Paths are written with "/". It is a plain class because `dataclasses` is slow to import."""

    name: str  # of its package, and as stored with a session
    title: str  # as shown to people

    # Its own folder is `~/<base>/<below_base>`, and the variable replaces `~/<base>`.
    base: str
    below_base: str = ""
    base_variable: str
    transcript_pattern: str = ""  # a regular expression, found in the paths of its transcripts and no other's

    shell_variable: str  # set in the shells that it starts
    session_variable: str = ""  # holds the session's id there
    project_variable: str = ""  # holds the project's folder
    scripted: tuple[str, str] = ("", "")  # a variable, and how its value starts when a script runs the agent
    scripted_turn: tuple[str, str] = ("", "")  # or a field of its transcripts, and the value that it then has

    instruction_file: str  # the one that limbic creates for it
    user_files: tuple[str, ...]  # in its own folder; it loads the first that exists
    borrowed_files: tuple[str, ...] = ()  # another agent's, in the person's home; it loads one for want of its own
    project_files: tuple[tuple[str, ...], ...]  # in each folder; it loads the first group of which any file exists
    one_group_above: bool = False  # the first group in any folder down to the session's turns the others off in all
    one_group_below: bool = False  # and in the subfolders too
    rules_folder: str = ""  # of a project; it loads every Markdown file there, and in its own folder of that name
    memory_file: str = ""  # its own notes on a project, in its own folder
    follows_imports: bool = False  # `@path` in an instruction file loads that file
    reads_above_checkout: bool = False
    reads_subfolders: bool = False  # it loads a subfolder's files once it reads a file there
    project_bytes: int = 0  # it loads only so much of a project's files, if it has a limit
    settings_files: tuple[str, ...] = ()  # the first in its own folder, and all in a project's folder `<base>`
    excludes_setting: str = ""  # a key in JSON, which lists patterns of files that it does not load
    limit_setting: str = ""  # a key in TOML, which replaces `project_bytes`

    worktrees: str = ""  # the folder of a project in which it makes worktrees; it ends in "/worktrees/"
    worktree_pool: str = ""  # or one folder for those of all projects, which holds `<id>/<repository>`

    # What it writes in the person's place. `core/typed.py` looks for every row's in any prompt.
    wrapper_tags: tuple[str, ...] = ()  # around or beside what the person typed
    machine_tags: tuple[str, ...] = ()  # a text that opens with one is the agent's
    machine_openings: tuple[str, ...] = ()
    machine_texts: tuple[str, ...] = ()
    request_heading: str = ""  # in a prompt that opens with headings of its own, the person's words follow this one

    exit_code_opening: str = ""  # a tool's response opens with this and the exit code, if no event tells of a failure
    can_ask: bool = False  # a hook can leave a refusal to the person
    restores_prompt: bool = False  # it puts a refused prompt back into the input box, unless the hook also stops it
    hears_before: bool = False  # context that is given before a tool call reaches the model
    windows_shell: str = ""  # "powershell" if on Windows all its commands run there, whatever the tool is called
    counts_bytes: bool = False  # it limits a hook's context in UTF-8 bytes, not in UTF-16 units

    # Only for an agent whose hooks are not in Claude Code's shape. `hook/dialect.py` translates by these.
    event_names: Mapping[str, str] = {}  # from its names to Claude Code's
    reply_field: str = ""  # holds the agent's last message
    output_field: str = ""  # of a tool's response
    exit_code_label: str = ""  # in that output
    deaf_after_clear: bool = False  # it drops the context of a start that follows `/clear`
    escapes_brackets: bool = False  # it turns `<` and `>` in a hook's context into HTML entities
    refusal: str = ""  # the decision that stops a step

    # A name that an earlier row has need not be repeated.
    tools: Mapping[str, tuple[str, ...]]  # for each kind of step, its tools' names in lower case
    arguments: Mapping[str, tuple[str, ...]]  # for each part of a step, the names of the arguments that hold it

    def __init__(self, **facts: object) -> None:
        self.__dict__.update(facts)

    def folder(self, env: Mapping[str, str]) -> str:
        """Where it keeps the person's own settings and instructions."""
        import os  # most calls of the hook never need it

        base = os.path.expanduser(env.get(self.base_variable) or os.path.join(user_folder(env), self.base))
        return os.path.join(base, self.below_base) if self.below_base else base


_ROWS = (
    Agent(
        name="claude",
        title="Claude Code",
        base=".claude",
        base_variable="CLAUDE_CONFIG_DIR",
        shell_variable="CLAUDECODE",
        session_variable="CLAUDE_CODE_SESSION_ID",
        project_variable="CLAUDE_PROJECT_DIR",
        scripted=("CLAUDE_CODE_ENTRYPOINT", "sdk"),
        instruction_file="CLAUDE.md",
        user_files=("CLAUDE.md",),
        project_files=(("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"), ("AGENTS.md",)),
        rules_folder=".claude/rules",
        memory_file="projects/{slug}/memory/MEMORY.md",
        follows_imports=True,
        reads_above_checkout=True,
        reads_subfolders=True,
        one_group_above=True,
        one_group_below=True,
        settings_files=("settings.json", "settings.local.json"),
        excludes_setting="claudeMdExcludes",
        worktrees=".claude/worktrees/",
        wrapper_tags=(
            "system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics", "user-prompt-submit-hook",
            "session-start-hook",
        ),
        machine_tags=(
            "command-name", "command-message", "local-command-caveat", "bash-input", "scheduled-task", "tick",
        ),
        machine_openings=(
            "[Request interrupted by user",
            "Implement the following plan:",
            "This session is being continued from a previous conversation",
            "Context: This summary will be shown",
            "Your task is to create a detailed summary of the conversation",
            "Caveat: The messages below were generated by the user",
            "Base directory for this skill:",
            "Unknown skill:",
            "Unknown command:",
            "Unknown slash command:",
            "Stop hook feedback:",
            "Operation stopped by hook:",
            "Another Claude session sent a message:",
            "# Autonomous loop ",
            '{"task_id":',
        ),
        machine_texts=("Tool loaded.", "Warmup", "Continue from where you left off."),
        can_ask=True,
        restores_prompt=True,
        hears_before=True,
        tools={
            "command": ("bash", "powershell", "monitor"),
            "edit": ("edit", "multiedit", "write", "notebookedit"),
            "read": ("read", "notebookread"),
            "grep": ("grep",),
            "search": ("glob", "ls"),
            "agent": ("task", "agent"),
            "named": ("skill", "slashcommand", "webfetch"),
        },
        arguments={
            "command": ("command",),
            "path": ("file_path", "notebook_path", "path"),
            "added": ("new_string", "content", "new_source"),
            "removed": ("old_string",),
            "pattern": ("pattern",),
            "files": ("glob",),
            "description": ("description",),
            "name": ("subagent_type", "skill", "command", "url"),
        },
    ),
    Agent(
        name="codex",
        title="Codex",
        base=".codex",
        base_variable="CODEX_HOME",
        transcript_pattern=r"(?:^|[/\\])rollout-[^/\\]*$",
        shell_variable="CODEX_THREAD_ID",
        scripted_turn=('"turn_trigger":', '"exec"'),
        instruction_file="AGENTS.md",
        user_files=("AGENTS.override.md", "AGENTS.md"),
        project_files=(("AGENTS.override.md",), ("AGENTS.md",)),
        project_bytes=32_768,
        settings_files=("config.toml",),
        limit_setting="project_doc_max_bytes",
        worktree_pool=".codex/worktrees/",
        wrapper_tags=("environment_context", "user_instructions"),
        machine_tags=(
            "hook_prompt", "skill", "turn_aborted", "user_action", "user_shell_command", "heartbeat", "automation",
            "codex_delegation",
        ),
        machine_openings=("PLEASE IMPLEMENT THIS PLAN:", "# AGENTS.md instructions"),
        request_heading="## My request for Codex:",
        exit_code_opening="Exit code: ",
        can_ask=False,  # it takes "ask" for a failed hook, and runs the tool
        hears_before=True,
        counts_bytes=True,
        windows_shell="powershell",
        tools={
            "command": ("shell", "shell_command", "exec_command", "local_shell", "container.exec"),
            "patch": ("apply_patch",),
            "read": ("view_image", "read_file"),
            "grep": ("grep_files",),
            "search": ("list_dir",),
            "agent": ("spawn_agent",),
        },
        arguments={
            "command": ("cmd",),
            "folder": ("workdir",),
            "shell": ("shell",),
            "files": ("include",),
            "patch": ("command", "input", "patch"),
            "name": ("agent_type",),
        },
    ),
    Agent(
        name="gemini",
        title="Gemini CLI",
        base="",
        below_base=".gemini",
        base_variable="GEMINI_CLI_HOME",
        transcript_pattern=r"[/\\](?:chats[/\\][^/\\]+[/\\][^/\\]+|session-\d{4}-\d\d-\d\dT[^/\\]+)$",
        shell_variable="GEMINI_CLI",
        instruction_file="GEMINI.md",
        user_files=("GEMINI.md",),
        project_files=(("GEMINI.md",),),
        reads_subfolders=True,
        follows_imports=True,
        wrapper_tags=("hook_context",),
        event_names={
            "BeforeAgent": "UserPromptSubmit",
            "BeforeTool": "PreToolUse",
            "AfterTool": "PostToolUse",
            "AfterAgent": "Stop",
        },
        reply_field="prompt_response",
        output_field="llmContent",
        exit_code_label="\nExit Code: ",
        deaf_after_clear=True,
        escapes_brackets=True,
        refusal="deny",
        tools={
            "command": ("run_shell_command",),
            "edit": ("replace", "write_file"),
            "read": ("read_file",),
            "reads": ("read_many_files",),
            "grep": ("grep_search", "search_file_content"),
            "search": ("list_directory",),
            "agent": ("invoke_agent", "delegate_to_agent"),
            "named": ("activate_skill",),
        },
        arguments={
            "folder": ("dir_path", "directory"),
            "path": ("absolute_path", "dir_path"),
            "paths": ("include", "paths"),
            "files": ("include_pattern",),
            "name": ("agent_name", "name"),
        },
    ),
    Agent(
        name="opencode",
        title="opencode",
        base=".config",
        below_base="opencode",
        base_variable="XDG_CONFIG_HOME",
        shell_variable="OPENCODE",
        instruction_file="AGENTS.md",
        user_files=("AGENTS.md",),
        borrowed_files=(".claude/CLAUDE.md",),
        project_files=(("AGENTS.md",), ("CLAUDE.md",)),
        one_group_above=True,
        reads_subfolders=True,
        windows_shell="powershell",
        tools={"patch": ("patch",), "search": ("list",)},
        arguments={"patch": ("patchText",), "path": ("filePath",), "added": ("newString",), "removed": ("oldString",)},
    ),
)  # fmt: skip
TABLE = {agent.name: agent for agent in _ROWS}
WORKTREES = tuple([agent.worktrees for agent in _ROWS if agent.worktrees])
DEFAULT = "claude"  # where a command, a registered hook or an old record names no agent


def user_folder(env: Mapping[str, str]) -> str:
    import os

    return env.get("USERPROFILE" if os.name == "nt" else "HOME") or env.get("HOME") or os.path.expanduser("~")


def running_session(env: Mapping[str, str]) -> str:
    """The id of the session that this process runs in, or "" if no agent says."""
    return next((env[agent.session_variable] for agent in _ROWS if env.get(agent.session_variable)), "")


def running_project(env: Mapping[str, str]) -> str:
    """The folder of the project that this process runs in, or "" if no agent says."""
    return next((env[agent.project_variable] for agent in _ROWS if env.get(agent.project_variable)), "")
