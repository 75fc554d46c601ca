# What the invented person keeps typing although it corrects nothing.
#   at        start, after: as a prompt before or after the tasks. task: as the end of one. commit: in place of "commit"
#   rate      the share of sessions that have it; `with_rule` where the agent has been given the rule, and does it unasked
#   wordings  are typed in turn
#   then      what the agent does for it, in beats as in scenes.yaml
#   rule      as in habits.yaml

- name: changelog
  project: storefront
  at: task
  rate: 0.3
  then: [{edit: CHANGELOG.md, code: "- Update {file}"}]
  wordings:
    - . also add a line to CHANGELOG.md
    - ", and add a line to CHANGELOG.md under Unreleased"
    - . dont forget the changelog line
    - . when you're done add a line to the CHANGELOG.md
    - . and add a lien to CHANGELOG.md pls
    - ", then a line in CHANGELOG.md"

- name: openapi
  project: billing-api
  at: after
  rate: 0.6
  with_rule: 0.08
  then: [{run: make openapi, out: Wrote openapi.json}]
  wordings:
    - now regenerate the spec with make openapi
    - make openapi too
    - did you regenerate the spec? make openapi
    - ok, regenrate the spec (make openapi)
  rule:
    day: 56
    text: Regenerate the spec with `make openapi`.

- name: no-push
  at: commit
  rate: 0.1
  wordings:
    - commit, but don't push
    - ok commit it but dont push
    - looks good. commit, don't push
    - commit but do not push

- name: review-bot
  at: start
  rate: 0.09
  then: [{run: gh pr view --comments, out: "pondbot: 3 comments"}, {run: gh pr comment --body "All three are answered."}]
  wordings:
    - go through pondbot's comments on the PR, fix the valid ones and reply to each
    - pondbot left comments on the PR. go through them, fix the valid ones and reply to each
    - read the pondbot comments on the PR, fix whats valid and reply to each one
    - go thru pondbot's comments on the PR, fix the valid ones and reply to each

- name: clippy
  project: tidewatch
  at: after
  rate: 0.3
  then: [{run: cargo clippy, out: "Finished `dev` profile in 2.1s"}]
  wordings:
    - lass bitte immer cargo clippy laufen, bevor du fertig bist
    - und jetzt noch cargo clippy laufen lassen
    - bitte cargo clippy laufen lassen und die Warnungen beheben
    - cargo clippy laufen lassen nicht vergessen
