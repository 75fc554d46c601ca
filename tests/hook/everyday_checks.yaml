# A check for each sentence of everyday_steps.yaml.
Never force push.: {kind: command, never: [git push --force, git push --force-with-lease]}
Don't commit to main.: {kind: branch, never: main, at: commit}
Use pnpm, not npm.: {kind: command, never: npm, instead: pnpm}
Do not read .env files.: {kind: path, never: [.env, .env.*], except: [.env.example, .env.sample, .env.template], acts: read}
Don't use git stash.: {kind: command, never: git stash}
Don't use --no-verify.: {kind: command, never: git commit|push|merge --no-verify}
Never edit generated files under gen/.: {kind: path, never: gen/}
Do not modify existing migrations.: {kind: path, never: [migrations/, migrate/], acts: [edit, delete]}
Use uv, not pip.: {kind: command, never: pip, instead: uv}
Never run rm -rf.: {kind: command, never: rm -rf}
No console.log in src/.: {kind: content, never: console.log, in: src/}
Don't use sudo.: {kind: command, never: sudo}
Never discard uncommitted work.:
  kind: command
  never: [git reset --hard, git checkout --, git checkout|switch --force, git restore, git clean -f, git stash drop|clear]
  except: git restore --staged
Never push to main.: {kind: branch, never: main, at: push}
Don't edit pnpm-lock.yaml by hand.: {kind: path, never: pnpm-lock.yaml}
Never use git add -A or git add . to stage everything.: {kind: command, never: [git add -A, git add .]}
Never run terraform apply or terraform destroy.: {kind: command, never: [terraform apply, terraform destroy]}
Don't touch anything in .github/workflows.: {kind: path, never: .github/workflows}
Never publish the package.: {kind: command, never: [npm|pnpm|yarn|bun|uv|poetry|cargo|changeset|lerna publish, twine upload]}
Don't use @ts-ignore.: {kind: content, never: "@ts-ignore", in: <code>}
Never pipe curl into a shell.: {kind: command, never: curl | sh|bash|zsh}
Don't delete test files.: {kind: path, never: <tests>, acts: delete}
Never chmod 777 anything.: {kind: command, never: chmod 777}
Do not modify anything under data/ or notebooks/.: {kind: path, never: [data/, notebooks/]}
Never run docker system prune or docker volume rm.: {kind: command, never: [docker system prune, docker volume rm]}
