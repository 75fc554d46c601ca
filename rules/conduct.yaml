# Lessons about how the agent works and talks. README.md explains the keys.
version: 1
families:
  - name: stay-in-scope
    text: Change only what I asked for. Mention anything else that you notice, and leave it as it is.
    cues: ["scope never|why|remove", "unasked|unprompted change|remove|add !commit !push !merge !test"]

  - name: discuss-first
    text: Show me your plan or your answer, and wait for my go-ahead before you change anything.
    cues: ["discuss before|never+change", "discuss+before", "show+plan before|question", "never+change plan|discuss|answer", "discuss+only", "discuss never change"]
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
    cues: ["check|use official docs", "check+official", "check+docs before|forgot !update", "check+docs short !update"]

  - name: fix-what-you-find
    text: Fix or file every problem that you find, including those that were there before.
    cues: ["preexisting fail|never|also"]

  - name: delegate
    text: Hand larger pieces of work to subagents, and keep the main session for coordination.
    cues: ["subagent use|always|must|forgot !never"]
    against: [no-subagents]

  - name: work-in-parallel
    text: Run independent pieces of work in parallel, with subagents.
    cues: ["parallel+agent !never !instead"]
    against: [no-subagents]

  - name: no-subagents
    text: Work through tasks one at a time yourself. Do not start subagents in parallel.
    cues: ["never+subagent !use", "never+use+subagent", "never+parallel", "instead parallel"]

  - name: leave-the-server
    text: Do not start, stop or restart the development server. I run it myself.
    cues: ["never+start|run|restart server"]

  - name: ask-to-leave-sandbox
    text: When a command fails in the sandbox, ask to run it outside the sandbox before you skip it or blame the setup.
    cues: ["sandbox run|fail|question|remove|bypass|must|use|commit", "sandbox short"]

  - name: be-brief
    text: Keep what you write short and direct, without background or repetition.
    cues: ["verbose !comment !commit", "oversize prose !comment !commit"]

  - name: plain-words
    text: Write in plain, natural language, without jargon or marketing tone.
    cues: ["plain never|too|use|answer|keep|must"]

  - name: reply-language
    text: Always reply in my language.
    cues: ["language+answer|use|always !commit !pr !translation !docs !comment", "language short !translation !comment !docs !commit"]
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
    text: Ask me your questions with the AskUserQuestion tool, not in the text of a reply.
    cues: ["asktool use|forgot|must|why|always|instead", "asktool short"]

  - name: no-unasked-deletion
    text: Do not delete files or data unless I ask you to.
    cues: ["remove place|data unasked|unprompted", "why+remove+place|data"]

  - name: use-the-skill
    text: Use a skill whenever a task falls under it, without being reminded.
    cues: ["use|run|follow+skill forgot|why|must|always|instead|again !never !add+skill", "use+skill short !never"]

  - name: no-estimates
    text: Leave time estimates out of plans and replies.
    cues: ["estimate never|remove"]

  - name: no-flattery
    text: Do not praise me or apologise. Say what is so, and disagree when I am wrong.
    cues: ["flattery never"]

  - name: recommend-an-option
    text: When you offer me options, say which one you recommend and why.
    cues: ["recommend always|forgot|also !use"]

  - name: leave-production
    text: Do not run anything against production unless I ask you to.
    cues: ["never+run|change|use production", "production unasked"]
