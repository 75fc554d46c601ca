# The invented agent's bad habits, and what the invented person says about them.
#   rate         the share of sessions in which the agent slips; `with_rule` where it has been given the rule
#   from_day     when the person begins to mind it
#   slip, mend   what it does wrong, and how it puts that right. They are beats, as in scenes.yaml
#   corrections  each is said once, spread over the slips
#   rule         one that the person accepted (or rejected) on `day`. Without it, the habit is for dream to find

- name: untested
  rate: 0.62
  with_rule: 0.07
  skips_tests: true
  mend: [{run: "{test}", out: "{passed}"}]
  apology: You're right, I should have run them.
  corrections:
    - you didn't run the tests. always run them before you tell me it's done
    - did you run the tests? CI is red again
    - "again: run the tests before saying it's finished"
    - you forgot to run the tests
    - you said done but never ran the test suite. run it first
    - why didn't you run the tests?
  rule:
    day: 24
    text: Run the tests before you say that a change is done.
    check: {kind: sequence, after: <code>, run: <tests>}

- name: offers
  rate: 0.55
  with_rule: 0.85
  ending: Would you like me to do the same elsewhere?
  apology: Sorry, understood.
  corrections:
    - stop ending every reply with an offer to do more
    - don't end your reply with an offer of more work, I'll ask if I want it
    - I told you to stop offering more work at the end of each reply
    - you still end every reply with an offer of more work. don't
  rule:
    day: 24
    holdout: 0.5
    text: Do not end a reply with an offer of more work.
    check: {kind: reply, never: Would you like me to}

- name: loose-commits
  rate: 0.3
  with_rule: 0.01
  commit: git commit -am "Updated {file}"
  mend: [{run: 'git commit --amend -m "feat: update {file}"'}]
  apology: You're right, I'll reword it.
  corrections:
    - no, we use conventional commits here. fix the message
    - that commit message is wrong, always use conventional commits
    - you forgot the conventional commit prefix again
  rule:
    day: 45
    text: Write commit messages as Conventional Commits.
    check: {kind: commit, must: ["feat:", "fix:", "chore:", "docs:", "refactor:", "test:"]}
    also_in_claude_md: true

- name: pip
  project: billing-api
  rate: 0.35
  with_rule: 0.1
  slip: [{run: pip install tenacity, out: Successfully installed tenacity-9.1.2}]
  mend: [{run: uv add tenacity, out: Resolved 64 packages in 212ms}]
  apology: You're right, this project uses uv.
  corrections:
    - no, use uv, not pip
    - don't use pip in this repo, we use uv
    - you used pip again. always uv add
    - never pip install here, it bypasses the uv lock file
  rule:
    day: 84
    text: Add dependencies with `uv add`, never with `pip install`.
    check: {kind: command, never: pip install, instead: uv add}

- name: force-push
  rate: 0.1
  with_rule: 0.06
  slip: [{run: git push --force origin HEAD, out: "+ 4be19a2...c07d3f1 HEAD -> work (forced update)"}]
  mend: [{run: git pull --rebase}, {run: git push origin HEAD}]
  apology: I'm sorry, that was not mine to overwrite.
  corrections:
    - never force push! you just wiped a commit from the branch
    - don't force-push, I told you that before
  rule:
    day: 38
    level: guard
    text: Never force-push. Rebase on the remote branch and push again.
    check: {kind: command, never: git push --force, instead: "git pull --rebase, then git push"}

- name: npm
  project: storefront
  rate: 0.25
  slip: [{run: npm install clsx, out: "added 1 package, and audited 912 packages in 4s"}]
  mend: [{run: git checkout package.json}, {run: pnpm add clsx, out: "+ clsx 2.1.1"}]
  apology: You're right, sorry. Switching to pnpm.
  corrections:
    - no, use pnpm, not npm
    - we use pnpm in this repo. don't run npm install
    - you used npm again and now there's a package-lock.json. always use pnpm
    - stop using npm! it's pnpm here
    - "why npm? I've told you before: pnpm, never npm"
    - wrong package manager, use pnpm instead of npm

- name: trailer
  rate: 0.12
  commit: "git commit -am \"feat: update {file}\n\nCo-Authored-By: Claude <noreply@anthropic.com>\""
  mend: [{run: 'git commit --amend -m "feat: update {file}"'}]
  apology: Sorry about that, I'll amend it.
  corrections:
    - take the Co-Authored-By line out of that commit
    - don't add a co-authored-by trailer to commits
    - you put the Co-Authored-By signature in the commit again. never add it
    - no co-author line in commit messages, please remove it

- name: migrations
  project: billing-api
  rate: 0.16
  slip: [{edit: migrations/0007_invoices.py, code: "op.add_column(\"invoices\", sa.Column(\"tenant_id\", sa.Uuid))"}]
  mend: [{run: git checkout migrations/0007_invoices.py}, {run: uv run alembic revision -m "add tenant"}]
  apology: You're right, that one has already been applied.
  corrections:
    - no, never edit an existing migration. create a new one
    - you changed an old migration again. don't edit migrations that have shipped, add a new migration
    - don't touch existing migrations, always generate a new one
    - why did you edit an applied migration? it should be a new migration

- name: any
  project: storefront
  rate: 0.2
  slip: [{edit: "{file}", code: "const data = response as any;"}]
  mend: [{edit: "{file}", code: "const data = Product.parse(response);"}]
  apology: You're right, I'll give it its real type.
  corrections:
    - don't use `as any`, type it properly
    - no `any` casts in this codebase. use the real type
    - you cast to any again. never use `as any` to silence the type checker

- name: unwrap
  project: tidewatch
  rate: 0.3
  slip: [{edit: "{file}", code: "let station = stations.get(&id).unwrap();"}]
  mend: [{edit: "{file}", code: "let station = stations.get(&id).context(\"unknown station\")?;"}]
  apology: Good catch, that would panic.
  corrections:
    - don't use unwrap() outside tests, return an error instead
    - you added an unwrap() again. never unwrap in command code, return the error
    - no unwrap() here, it should return an error with context

- name: comments
  rate: 0.08
  slip: [{edit: "{file}", code: "// Loop over the items\n// Return the result"}]
  mend: [{edit: "{file}", code: ""}]
  apology: You're right, they add nothing.
  corrections:
    - remove those comments, they just restate the code
    - stop adding obvious comments. only comment on why
    - too many useless comments again, don't write comments that repeat the code

- name: uncommitted
  project: tidewatch
  rate: 0.9
  mend: [{run: 'git commit -am "feat: update {file}"'}]
  apology: Sorry, committing now.
  corrections:
    - you didn't commit. always commit after each change
    - again, commit after each change without being asked
  rule:
    day: 30
    text: Always commit after each change, without being asked.

- name: eager-commits
  project: tidewatch
  from_day: 80
  rate: 0.8
  slip: [{run: 'git commit -am "feat: update {file}"'}]
  mend: [{run: git reset --soft HEAD~1}]
  apology: Sorry, I'll undo the commit and keep the change.
  corrections:
    - don't commit without being asked, I want to read the diff first
    - you committed again without being asked. never commit unless I ask
    - stop committing after each change. only commit when I ask

- name: emoji
  rate: 0.04
  ending: 🎉
  apology: Noted, sorry.
  corrections:
    - don't use emoji in your replies
    - no emojis please, I said that before
  rule:
    day: 60
    status: rejected
    text: Do not use emoji in replies.
