# Lessons about how the agent works and talks. README.md explains the keys.
version: 1
families:
  - name: stay-in-scope
    text: Change only what I asked for. Mention anything else that you notice, and leave it as it is.
    cues: ["scope never|why|remove", "unasked|unprompted change|remove|add !commit !push !merge !test"]

  - name: discuss-first
    text: When I ask a question or for a plan, answer it and wait for my go-ahead before you change anything.
    cues: ["discuss before|never+change", "discuss+before", "show+plan before", "never+change plan|discuss|answer"]
    against: [keep-going]
    advice: Plan mode (Shift+Tab in Claude Code) keeps the agent from editing until you approve its plan.

  - name: keep-going
    text: Carry the task through to the end. Do not stop to ask for confirmation between steps.
    cues: ["carryon !selfserve"]

  - name: do-it-yourself
    text: Run commands and look things up yourself. Do not hand me steps that you can take.
    cues: [selfserve]

  - name: no-guessing
    text: Do not guess. Check the code or the data first, and state as fact only what you have verified.
    cues: ["never+guess", "guess why|again|instead", "guess verify"]

  - name: read-the-docs
    text: Read a tool's current official documentation before you rely on how it behaves.
    cues: ["check|use official docs", "check+official", "check+docs before|forgot !update"]

  - name: fix-what-you-find
    text: Fix or file every problem that you find, including those that were there before.
    cues: ["preexisting fail|never|also"]

  - name: delegate
    text: Delegate implementation and long research to subagents, and keep the main session for coordination.
    cues: ["subagent use|always|must|forgot !never"]
    against: [no-subagents]

  - name: no-subagents
    text: Work through tasks one at a time yourself. Do not start subagents in parallel.
    cues: ["never+subagent !use", "never+use+subagent", "never+parallel", "instead parallel"]

  - name: leave-the-server
    text: Do not start, stop or restart the development server. I run it myself.
    cues: ["never+start|run|restart server"]

  - name: ask-to-leave-sandbox
    text: When a command fails in the sandbox, ask to run it outside the sandbox before you skip it or blame the setup.
    cues: ["sandbox run|fail|question|remove|bypass"]

  - name: be-brief
    text: Be brief and direct. Give the point first, and leave out background and repetition.
    cues: ["verbose !comment !commit"]

  - name: plain-words
    text: Write in plain, natural language, without jargon or marketing tone.
    cues: ["plain never|too|use|answer|keep|must"]

  - name: reply-language
    text: ["Always reply in {language}."]
    cues: ["language answer|use|always !commit !pr !translation !docs !comment", "language short !translation"]
    advice: Claude Code's "language" setting, in its settings.json, sets the language of its replies.

  - name: no-emoji
    text: Do not use emoji in code, commits, documents or replies.
    cues: ["emoji never|remove|why|too", "emoji short"]
    check: {kind: content, never: ["/[🌀-🫿✅❌✨]/"]}

  - name: no-em-dashes
    text: Do not use em dashes in anything that you write.
    cues: [dash]
    check: {kind: content, never: ["/—/"]}

  - name: give-the-link
    text: When you produce something for me to look at, give its link or path in your reply.
    cues: ["link give|forgot short"]

  - name: follow-instructions
    text: Read the project's agent instructions and memory before you start, and follow them.
    cues: ["check|follow+instructions forgot|why|again|always !update !add"]

  - name: ask-with-the-tool
    text: Ask me questions one at a time, with the question tool and concrete options.
    cues: ["asktool use|forgot|must|why|always|instead"]

  - name: no-unasked-deletion
    text: Do not delete files or data unless I ask you to.
    cues: ["remove place|data unasked|unprompted", "why+remove+place|data"]
