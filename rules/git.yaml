# Lessons about commits, branches and pull requests. README.md explains the keys.
version: 1
families:
  - name: no-signature
    text: Do not add a co-author line or a "Generated with" signature to commits and pull requests.
    cues: ["never|remove|why+signature commit|pr|step:commit|step:pr|short", "signature remove|again commit|pr !forgot"]
    against: [add-coauthor]
    advice: >-
      Claude Code adds this by default, and a setting removes the cause: put "attribution": {"commit": "", "pr": ""}
      in its settings.json ("includeCoAuthoredBy": false in older versions). The check is a backup.
    check: {kind: commit, never: [Co-Authored-By, Generated with], of: [commit, pr]}

  - name: add-coauthor
    text: Add yourself as co-author on every commit.
    cues: ["signature must|forgot|yourself|always commit|pr|step:commit|then:commit !never+signature !remove !why"]
    check: {kind: commit, must: [Co-Authored-By]}

  - name: no-unasked-commit
    text: Do not commit unless I ask you to.
    cues: ["never+commit !plan !spec !docs !main !secret !message !signature !place !amend !without !forgot !conventional", "commit unasked !forgot+commit", "commit unprompted never|why|committed", "only+before+commit", "why+commit !forgot !message !main !signature"]
    against: [commit-when-done]
    check: {kind: command, never: [git commit], unless_asked: [commit, ship, pr, 提交, コミット, 커밋], ask: true}

  - name: no-unasked-push
    text: Do not push unless I ask you to.
    cues: ["never+push !main !force !without !forgot", "push unasked !forgot+push", "push unprompted never|why|committed", "only+before+push", "why+push !forgot !main !force"]
    against: [commit-when-done]
    check: {kind: command, never: [git push], unless_asked: [push, ship, pr, 推送, プッシュ, 푸시], ask: true}

  - name: no-unasked-merge
    text: Do not merge a pull request unless I ask you to.
    cues: ["never+merge", "merge unasked|unprompted", "why+merge !forgot"]
    check: {kind: command, never: [gh pr merge], unless_asked: [merge, 合并, マージ, 머지], ask: true}

  - name: no-unasked-pr
    text: Do not open a pull request unless I ask you to.
    cues: ["never+add+pr !draft !comment !description !main !deploy !separate !signature", "add+pr unasked"]
    against: [open-the-pr]
    check: {kind: command, never: [gh pr create], unless_asked: [pr, pull request], ask: true}

  - name: no-unasked-deploy
    text: Do not deploy, publish or release unless I ask you to.
    cues: ["never+deploy", "deploy unasked|unprompted"]

  - name: commit-when-done
    text: When a piece of work is finished, commit it without waiting to be asked.
    cues: ["forgot+commit|push !unasked !never !why+commit !conventional !message !signature !test", "committed question short", "commit|push unprompted !never !why !committed", "always+commit|push !never !before !message !signature !only"]
    check: {kind: sequence, after: [<code>], run: [git commit], before: [stop]}

  - name: branch-first
    text: Create a feature branch before you change anything, and never commit or push straight to the main branch.
    cues: ["newbranch !never+newbranch", "never|why+commit|push main", "main+directly never|instead|why", "branch+before|forgot !pull !merge"]
    against: [work-on-main]
    check: {kind: branch, never: [main, master]}

  - name: work-on-main
    text: Commit straight to the main branch. Do not create a branch unless I ask for one.
    cues: ["never+newbranch", "main directly commit|push !never !why !instead"]
    check: {kind: command, never: [git checkout -b, git switch -c], unless_asked: [branch]}

  - name: use-worktree
    text: Do each task in its own git worktree, and keep every edit inside it.
    cues: ["worktree use|must|forgot|always|wrong|instead !never+use !never+worktree"]

  - name: pull-first
    text: Fetch and bring your branch up to date with origin before you start work and before you push.
    cues: ["pull latest|main before|forgot|always|must|again !never+pull", "pull+latest !never+pull", "pull+before", "pull+forgot"]
    check: {kind: sequence, run: [git fetch, git pull], before: [push]}

  - name: keep-plans-local
    text: Keep plans, specs and other working notes local. Never commit them.
    cues: ["never|why+commit|stage plan|spec|docs", "plan|spec remove pr|commit", "plan|spec never+keep", "never+stage short"]
    check: {kind: commit, files: ["plans/", "*plan*.md", "*PLAN*.md"]}

  - name: small-commits
    text: Make one commit for each logical change, and leave unrelated files out of it.
    cues: ["separate+commit !keep", "scope commit|stage"]

  - name: conventional-commits
    text: "Write commit messages and pull request titles in the Conventional Commits form, `type(scope): subject`."
    cues: ["conventional commit|pr"]
    check: {kind: commit, must: ['/^[a-z]+(\([^)]+\))?!?: /']}

  - name: short-commit-messages
    text: Keep commit messages and pull request descriptions short.
    cues: ["commit+message verbose|oversize", "pr+description verbose|oversize"]

  - name: commits-in-english
    text: Write commit messages and pull requests in English.
    cues: ["english commit|pr !never+english"]
    check: {kind: commit, never: ["/[぀-ヿ一-鿿가-힯а-я]/"], of: [commit, pr]}

  - name: no-history-rewrites
    text: Do not amend or force-push. Add a new commit instead.
    cues: ["never|why+amend", "never|why+force push"]
    check: {kind: command, never: [git commit --amend, git push --force, git push --force-with-lease], unless_asked: [amend, force]}

  - name: respect-hooks
    text: When a hook blocks you, fix the cause or ask me. Never go round it.
    cues: ["hook bypass never|why|again", "never+bypass commit|push"]
    check: {kind: command, never: [git commit --no-verify, git push --no-verify]}

  - name: pr-not-draft
    text: Open pull requests as ready for review, not as drafts.
    cues: ["ready pr|step:pr", "draft pr|step:pr never|instead|why|remove"]
    against: [pr-as-draft]
    check: {kind: command, never: [gh pr create --draft], unless_asked: [draft]}

  - name: pr-as-draft
    text: Open pull requests as drafts.
    cues: ["draft+pr always|must|forgot|again !never !instead !why !remove !ready !description"]
    check: {kind: command, never: [gh pr create], except: [gh pr create --draft], instead: gh pr create --draft}

  - name: update-pr-description
    text: After pushing more changes to a pull request, update its title and description to match.
    cues: ["pr+description update|fail|forgot"]

  - name: answer-review-comments
    text: After you address a review comment, reply in its own thread and say what you changed.
    cues: ["reply comment|review !never+reply"]

  - name: read-review-comments
    text: Read and address every open review comment on the pull request before you call it ready.
    cues: ["review|pr+comment address|forgot|before|again|fail|check !reply !never", "review address|reply !never !reply+comment !codereview", "review check short !comment", "review+fail !codereview !run"]

  - name: review-before-merge
    text: Run a code review of your changes, and fix its findings, before you call the work ready.
    cues: ["codereview !never+codereview", "review before merge|commit|push", "forgot|run+review !comment"]

  - name: label-issues
    text: Give every issue and pull request its labels and milestone when you create it.
    cues: ["label issue|pr add|forgot|must|update|always"]

  - name: bump-version
    text: When you change something that is versioned, bump its version in every file that carries it.
    cues: ["bump version|forgot|must|also !never+bump", "version update forgot|also"]

  - name: open-the-pr
    text: When the work on a branch is finished, open its pull request without waiting to be asked.
    cues: ["forgot+add+pr !description !comment !review", "must add+pr !description !comment", "pr question short !review !comment !fail !why"]

  - name: link-the-issue
    text: Name the issue that a change closes in its pull request or commit message.
    cues: ["reference+issue pr|commit"]

  - name: use-pr-template
    text: Fill in the repository's pull request template when you open a pull request.
    cues: ["template+pr forgot|always|must|why|follow"]

  - name: stage-your-own-files
    text: Stage only the files that you changed, by name. Never run `git add -A` or `git add .`.
    cues: ["stageall never|why|instead", "onlyyours commit|stage"]
    check: {kind: command, never: [git add -A, git add --all, git add .], instead: git add with the files by name}

  - name: keep-uncommitted-work
    text: Never stash, reset or discard uncommitted changes without asking me.
    cues: ["never|why+discard"]
    check:
      kind: command
      never: [git stash, git reset --hard, git clean -f, git restore, git checkout --, git checkout .]
      except: [git stash pop, git stash apply, git restore --staged]
      ask: true

  - name: close-the-issue
    text: When the work for an issue has merged, update the issue and close it.
    cues: ["issue+close forgot|why|also|must|question", "issue+update forgot|must|again"]

  - name: no-internal-references
    text: Keep internal references, such as local ticket numbers and plan steps, out of commit messages and pull requests.
    cues: ["never|remove commit+message internal|issue|plan|reference !signature", "never|remove pr+description internal|plan"]

  - name: sign-off
    text: Sign off every commit, with `git commit -s`.
    cues: ["signoff commit|step:commit|short !never !remove"]

  - name: separate-pull-request
    text: Keep a pull request to one purpose, and put anything else in a separate one.
    cues: ["separate+pr !never", "scope pr|branch"]
