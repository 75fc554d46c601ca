# Lessons about the code itself. README.md explains the keys.
version: 1
families:
  - name: reuse-what-exists
    text: Before you write a helper or a block of logic, search for one that exists and reuse it.
    cues: ["reuse helper|use|why|instead|duplicate", "reuse question"]
    unless: [test, commit, branch]

  - name: no-duplication
    text: Do not repeat the same code in several places. Move it into one shared helper.
    cues: ["duplicate helper", "duplicate why|question|never|remove"]
    unless: [test]

  - name: keep-it-simple
    text: Choose the simplest solution that works, with no layers, options or machinery that the task does not need.
    cues: [complex]

  - name: few-comments
    text: Do not add comments that restate the code or tell its history. Comment only on what is not obvious.
    cues: ["never+comment !pr !review !issue", "comment too|verbose|useless|remove !pr !review !issue"]

  - name: no-hardcoding
    text: Do not hard-code values. Take them from the configuration or from a named constant.
    cues: ["hardcode"]

  - name: no-secrets
    text: Never write a credential into a tracked file or into your output. Read it from the environment.
    cues: ["secret never|why|remove commit|stage|hardcode|place|push"]
    check: {kind: commit, files: [.env, .env.local, "*.pem"]}

  - name: no-compatibility-code
    text: Do not keep old code paths for backward compatibility. Remove them and update the callers.
    cues: ["compat never|remove|why"]

  - name: no-silent-fallbacks
    text: Let errors surface. Do not hide them behind fallbacks or swallow them.
    cues: ["fallback never|remove|why", "swallow fail never|why|must"]

  - name: fix-the-cause
    text: Find and fix the root cause. Do not paper over it with a workaround.
    cues: ["cause never|instead|why|fail|must|remove"]

  - name: remove-leftovers
    text: Before you finish, remove the dead code, debug output and temporary files that your work left behind.
    cues: ["unused remove|forgot|why", "scratch remove|forgot|why|never"]

  - name: follow-conventions
    text: Look at how the project already does the same thing, and follow that pattern.
    cues: ["consistent must|why|keep|use|forgot|instead|reuse|follow", "consistent place|helper !question"]

  - name: no-any
    text: Give values their real types. Do not use `any` or a cast to quiet the type checker.
    cues: ["anytype never|why|remove|instead|again", "anytype short"]
    check: {kind: content, never: [as any, ": any"], in: ["*.ts", "*.tsx"]}

  - name: imports-at-top
    text: Put imports at the top of the file, not inside functions.
    cues: ["imports inline"]

  - name: leave-generated-files
    text: Do not edit generated files by hand. Change their source and generate them again.
    cues: ["generated never+change", "generated change yourself|directly"]

  - name: both-themes
    text: Check every visual change in both the light and the dark theme.
    cues: ["theme fail|forgot|also|wrong"]

  - name: small-screens
    text: Check every visual change on a phone-sized screen too.
    cues: ["mobile fail|forgot|also|wrong"]

  - name: use-the-design-system
    text: Build interfaces from the project's own components and design tokens, not from one-off styles.
    cues: ["designsystem use|must|why|instead|reuse|consistent", "inlinestyle never|why|remove|instead"]

  - name: no-new-dependencies
    text: Do not add a dependency without asking me.
    cues: ["never|why+add+dependency", "dependency unasked"]

  - name: current-versions
    text: Look up the current version of a tool or dependency before you pin it. Never write one from memory.
    cues: ["version latest use|why|always|must !pull", "version guess"]

  - name: small-files
    text: Keep files and functions small, and split one that grows beyond a single job.
    cues: ["bigfile", "separate+place helper too"]

  - name: code-in-english
    text: Write code comments and documents in English.
    cues: ["english comment|docs|readme|helper !commit !pr !translation !never+english !update"]

  - name: finish-the-job
    text: Finish every part of the task. Leave no stub, TODO or deferred piece unless I have agreed to it.
    cues: ["defer never|why"]

  - name: migrate-with-schema
    text: When you change the database schema, generate its migration and apply it in the same change.
    cues: ["migration forgot|always"]

  - name: use-the-logger
    text: Log through the project's logger, not with print statements.
    cues: ["use+logging !never+use", "printing never|instead|why"]
