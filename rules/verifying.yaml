# Lessons about testing and checking work. README.md explains the keys.
version: 1
families:
  - name: add-tests
    text: Add or update tests for every new behaviour and bug fix, in the same change and without being asked.
    cues: ["add+test !never+add !never+test !ci", "add+endtoend !never", "test regression add|forgot|must", "coverage add|fail|forgot|must|question|again", "forgot+test !run", "test+must question !run"]
    unless: [tdd, useless]
    against: [no-new-tests]
    check: {kind: sequence, after: [<code>], except: [<tests>], change: [<tests>], before: [commit]}

  - name: no-new-tests
    text: Do not write tests unless I ask for them.
    cues: ["never+add+test", "unasked add+test"]
    check: {kind: path, never: [<tests>], unless_asked: [test, tests]}

  - name: run-tests
    text: After changing code, run the tests and fix any failures before you report the work done.
    cues: ["run+test !never+run !why+run !parallel", "test|endtoend+fail !use !instead !add+test", "forgot run test", "test before commit|push !add+test"]
    against: [no-test-runs]
    check: {kind: sequence, after: [<code>], run: [<tests>], before: [stop]}

  - name: no-test-runs
    text: Do not run the test suite unless I ask for it.
    cues: ["never+run+test"]
    check: {kind: command, never: [<tests>], unless_asked: [test, tests]}

  - name: test-first
    text: Write a failing test first, then the code that makes it pass.
    cues: [tdd, "add test+before"]

  - name: useful-tests
    text: Write only tests that exercise this project's own behaviour, with no trivial or duplicate ones.
    cues: ["test useless", "test duplicate"]

  - name: no-mocks
    text: Use the real implementation and real data, not mocks, stubs or placeholders.
    cues: ["never+mock", "why mock", "too mock", "mock instead yourself"]

  - name: run-lint
    text: After changing code, run the formatter and the linter, and fix what they report before you finish or commit.
    cues: ["lint fail|run|forgot|before|always !never+run", "lint short", "format run|forgot|fail|before", "lint then:lint"]
    unless: [suppression]
    check: {kind: sequence, after: [<code>], run: [<lint>], before: [stop, commit]}

  - name: run-typecheck
    text: After changing code, run the type checker and fix every error before you report the work done.
    cues: ["typecheck fail|run|forgot|before|always|check|must !never+run !instead", "typecheck short"]
    check: {kind: sequence, after: [<code>], run: [<typecheck>], before: [stop]}

  - name: run-build
    text: After changing code, build the project and make sure that it succeeds before you report the work done.
    cues: ["build+fail", builderror, "build+forgot", "run+build !never+run", "build always|before !never"]
    unless: [lint]
    check: {kind: sequence, after: [<code>], run: [<build>], before: [stop]}

  - name: run-the-checks
    text: After changing code, run the project's checks and see them pass before you report the work done.
    cues: ["run+verify|check !never+run"]

  - name: green-ci
    text: After you push, watch CI and fix any failure before you report the work done.
    cues: ["ci+fail again|forgot|always|why|before|must", "ci forgot|always|green", "ci+fail short"]
    unless: [lint, test, coverage]
    check: {kind: sequence, after_run: [git push], run: [gh pr checks, gh run], before: [stop]}

  - name: verify-yourself
    text: Run the change yourself and see it work before you report it done.
    cues: ["verify|test+yourself", "run+yourself !selfserve !instead", "endtoend run|forgot|yourself|verify !add !fail", "forgot+verify", "verify before|always", "verify never+guess", "verify+build !never !bypass"]

  - name: look-in-browser
    text: Open the page in the browser and check it yourself before you report a change to it done.
    cues: ["browser verify|test|yourself|check !never", "use+browser !never !instead"]

  - name: no-suppressions
    text: Fix what the linter, the type checker or a test reports. Do not suppress, disable or skip it.
    cues: ["suppression never|why|remove|instead", "never+bypass lint|test|typecheck", "why bypass lint|test|typecheck"]
    check: {kind: content, never: [nolint, noqa, eslint-disable, "@ts-ignore", "type: ignore"], in: [<code>]}

  - name: restart-after-change
    text: After a change, restart or reinstall whatever runs the code, so that I can try the new version at once.
    cues: ["restart forgot|must|always !never+restart"]

  - name: run-the-test-plan
    text: Carry out the test plan in the pull request's description, and tick off each item, before you call it ready.
    cues: ["testplan run|forgot|mark|pr", "mark pr+description"]

  - name: every-platform
    text: Make code and scripts work on Linux, macOS and Windows alike.
    cues: ["platform must|forgot|fail|also|always"]

  - name: check-side-effects
    text: Before you call a change done, check what else it affects and that nothing which worked is broken.
    cues: ["regress check|must|verify|forgot|always|again"]

  - name: no-sleeps
    text: Wait for the condition itself. Do not add a sleep or a fixed delay.
    cues: ["sleep never|why|instead|remove"]
