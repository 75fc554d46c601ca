# Lessons about keeping documents current. README.md explains the keys.
version: 1
families:
  - name: update-docs
    text: When a change alters behaviour, update the README and the docs that describe it, in the same change.
    cues: ["docs|readme update !never+update", "readme forgot", "docs+forgot", "readme question short"]
    unless: [progress, spec, instructions, changelog]
    check: {kind: sequence, after: [<code>], except: [<tests>], change: [<docs>], before: [commit]}

  - name: update-spec
    text: When the implementation departs from the spec, update the spec in the same change.
    cues: ["spec update !never+update"]
    check: {kind: sequence, after: [<code>], except: [<tests>], change: [<docs>], before: [commit]}

  - name: update-changelog
    text: Add a changelog entry with every change that users can see.
    cues: ["changelog update|add|forgot|also !never"]
    check: {kind: sequence, after: [<code>], except: [<tests>], change: ["CHANGELOG*", .changeset/], before: [commit]}

  - name: update-instructions
    text: Before you finish, update the project's agent instructions with what changed and what you learned.
    cues: ["instructions update|forgot !never+update !always"]

  - name: update-progress
    text: Whenever a task is finished, mark it in the plan or progress file.
    cues: ["progress update|forgot !never+update"]

  - name: plan-in-a-file
    text: Write a plan of several steps to a Markdown file before you start, and track progress in it.
    cues: ["add+plan place|docs progress|before"]

  - name: no-unasked-documents
    text: Do not create summaries, reports or other documents unless I ask for them.
    cues: ["never+add+docs|readme", "unasked docs|readme add"]
    against: [update-docs]

  - name: update-translations
    text: Put every text that users see through the translation files, and update all languages together.
    cues: ["translation forgot|also|hardcode|must"]

  - name: update-every-reference
    text: When you rename, remove or fix something, search the whole repository and treat every other place the same way.
    cues: ["everywhere update|forgot|also|check"]

  - name: relative-paths
    text: Write paths relative to the repository. Never put an absolute path of this machine in a file.
    cues: ["absolute never|instead|remove|why"]
    check: {kind: content, never: ["/\\/(Users|home)\\/\\w/"]}

  - name: no-hard-wraps
    text: Do not hard-wrap Markdown. Keep each paragraph on one line.
    cues: ["wrap never|remove|without"]
