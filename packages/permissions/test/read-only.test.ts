import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { judged } from "./judged.ts";

const READING = String.raw`
  ls -la src && cat README.md | head -n 5
  rg -n "foo|bar" src -g '*.ts' 2>/dev/null | sort -k2 | uniq -c
  grep -rn --include='*.ts' TODO . 2>&1 | wc -l
  find . -name '*.ts' -not -path './node_modules/*' | xargs grep -l foo
  find src -type f -exec sed -n 1p {} \;
  sed -n '1,20p;/^export/,/^}/p' src/a.ts
  sed -E 's/[^/]*$//; s|a|b|g' src/a.ts
  nl -ba src/a.ts | sed -n '10,40p'
  awk -F: 'NR>1 && NR<9 || /x/ {print $1}' README.md
  git log --oneline -20 -- src && git diff HEAD~1 --stat
  git -C src --no-pager show HEAD:src/a.ts
  git status --short; git branch -a; git tag --list 'v*'; git remote -v; git stash list
  git config --get user.name
  GIT_PAGER=cat LC_ALL=C git blame -L1,5 src/a.ts
  cd src && for f in *.ts; do echo "== $f"; sed -n 1,5p "$f"; done
  dir=src; ls "$dir"; sort $dir/a.ts
  cat src/{a,b}.ts
  diff <(sort src/a.ts) <(sort src/b.ts)
  bash -lc 'rg foo | head'
  timeout 5 env LC_ALL=C rg foo
  git ls-files | while IFS= read -r f; do wc -l "$f"; done
  [ -f README.md ] && echo yes || echo no
  if [[ -d src ]]; then ls src; fi
  jq '.scripts' package.json
  echo "$(git rev-parse HEAD)" $((1+2))
  printf '%s\n' a b
  curl -sSL https://example.com/docs
  gh pr view 12 --json title
  npm view zod version; node --version; command -v rg
  set -euo pipefail; ls
  FILE=src/a.ts; sed -n 1p "$FILE"
  [ -n "$(git status --short)" ] && echo dirty >&2
  rg -n -- -foo; git log --oneline -- src; rg -e "$(cat README.md)" src
  awk '/@param|system/ {printf "%s -> %s", $1, $2} $2 > 3 {n++}' README.md; sed y/abc/xyz/ README.md
  git diff $(git merge-base HEAD origin/main)..HEAD; git show "$(git rev-parse HEAD~1)"
  git -c color.ui=never log; git symbolic-ref --short HEAD; git ls-remote --heads origin
  node -v; python3 -V; go version; pip show requests; npm outdated; pnpm -r list
  docker ps; kubectl get pods; lsof -i :3000; tar -tzf a.tgz; unzip -l a.zip
  curl -s -X GET -o /dev/null -w '%{http_code}' http://localhost:3000; gh api -X GET search/code -f q=a
  /bin/ls`;

const WRITING = [
  ...String.raw`
  echo x > out.txt
  echo x >> README.md
  cat README.md &> out.txt
  ls >& out.txt
  ls >| out.txt
  cat <> out.txt
  > README.md
  { ls; } > out.txt
  echo x > "$(echo out)"
  ls | tee out.txt
  sed -i s/a/b/ src/a.ts
  sed -ni.bak p src/a.ts
  sed --in-pl s/a/b/ src/a.ts
  sed -n 'w out.txt' src/a.ts
  sed 's/a/b/w out.txt' src/a.ts
  sed 's/[/]/g;s/w out/y/' src/a.ts
  sed '1e touch out' src/a.ts
  sed -f script src/a.ts
  sed $(echo -i) s/a/b/ src/a.ts
  x=-n; for i in 1 2; do sed $x p src/a.ts; x=-i; done
  x=-n; while true; do sed $x p src/a.ts; x=-i; done
  false && x=p; sed -n $x 'w out' src/a.ts
  awk '{print > "out"}' README.md
  awk 'BEGIN{system("touch out")}'
  awk '{print /"/ > "out"}' README.md
  awk '{print /}/ > "out"}' README.md
  awk '{print "}" | "sh"}' README.md
  awk 'BEGIN{f="sys" "tem"; @f("touch out")}'
  git diff $(git rev-parse --output=out)
  git diff $(git rev-parse HEAD)$(echo " --output=out")
  git symbolic-ref HEAD refs/heads/other
  git ls-remote --upload-pack='touch out' .
  git -c color.ui=never -c core.fsmonitor=./run status
  go env -w GOFLAGS=x
  pip list --log out
  tar -tf a.tar --to-command=./run
  docker rm app
  hostname other
  curl -w '%output{out}x' https://example.com
  gh api -X GET -X DELETE repos/a/b
  find . -name '*.ts' -delete
  find . -exec rm {} +
  find . -fprint out.txt
  find . $(echo -delete)
  ls | xargs rm
  echo -i | xargs sed s/a/b/ src/a.ts
  sort -o out.txt README.md
  sort -ro out.txt README.md
  sort --out=out.txt README.md
  uniq README.md out.txt
  rg --pre ./run foo
  git diff --output=out.txt
  git log --output out.txt
  git -c core.pager='touch out' log
  git grep -Otouch foo
  git branch new
  git branch -D main
  git tag v1
  git config user.name x
  git stash
  git checkout .
  git commit -am x
  git reflog expire --all
  GIT_EXTERNAL_DIFF=./run git diff
  export GIT_EXTERNAL_DIFF=./run; git diff
  PATH=. ls
  PATH=.; ls
  env PATH=. ls
  env -S 'touch out'
  ./ls
  ln -s README.md link
  mkdir out
  cp README.md out
  echo $(touch out)
  cat <(touch out)
  sh -c 'sh -c "touch out"'
  echo 'touch out' | sh
  eval "$(echo touch out)"
  $(echo touch) out
  t\ouch out
  ls() { touch out; }; ls
  x='a[$(touch out)]'; echo $((x))
  printf -v PATH .
  python3 -c 'open("out","w")'
  node -e 1
  npm install
  curl -o out https://example.com
  curl -X POST https://example.com
  gh api repos/a/b/issues -f title=x
  time -o out ls
  echo x <README.md >/dev/stdin
  echo x 3<README.md >/dev/fd/3
  echo x <README.md 1>&0 >/dev/stdout
  rg --context-separator -- --pre=./run x
  rg --context-separator -e --pre=./run x
  [ "$(echo -v)" 'a[$(touch out)]' ]
  printf %n PATH; ls
  npx tsc
  cat 'README.md`
    .trim()
    .split(/\n\s*/),
  "echo `touch out`",
  "ls\ntouch out",
  "cat <<E\n$(touch out)\nE",
  "bash <<'E'\ntouch out\nE",
];

test("a read-only agent can use the shell to read", async () => {
  expect(await judged({ agent: "explore" }).misjudged("allow", READING)).toEqual([]);
});

test.each(["explore", "planner", "explore>main", "planner>main>main"])(
  "%s cannot write by the shell",
  async (agent) => {
    expect(await judged({ agent, permission: { "*": "allow" } }).misjudged("deny", WRITING)).toEqual([]);
  },
);

test("an agent without limits runs all of that", async () => {
  expect(await judged().misjudged("allow", WRITING)).toEqual([]);
});

test("a file named like an option is seen through a glob", async () => {
  expect(await judged({ agent: "explore", files: { "-i": "" } }).shell("sed s/a/b/ *")).toBe("deny");
});

test("the planner writes plans, and nothing else by any route", async () => {
  const { file, misjudged, project } = judged({ agent: "planner", files: { ".omo/plans/old.md": "" } });
  symlinkSync("../../README.md", project.path(".omo/plans/link.md"));
  symlinkSync("../../missing.md", project.path(".omo/plans/dangling.md"));
  symlinkSync("../../src", project.path(".omo/plans/src"));
  expect(await file("write", ".omo/plans/new/plan.md")).toBe("allow");
  for (const name of ["a.ts", "link.md", "dangling.md", "src/a.md", "../../README.md", "src/../x.md"]) {
    expect(await file("write", `.omo/plans/${name}`), name).toBe("deny");
  }
  const allowed = [
    "mkdir -p .omo/plans && cat > .omo/plans/a.md <<'E'\n# Plan\nE",
    "cd .omo/plans && echo x >> old.md",
  ];
  expect(await misjudged("allow", allowed)).toEqual([]);
  const denied = [
    "false && cd .omo/plans; echo > README.md",
    "cd .omo/plans/none; echo > README.md",
    "(cd .omo/plans); echo > README.md",
  ];
  expect(await misjudged("deny", denied)).toEqual([]);
});

test("the user can let a read-only agent run one program or change some files", async () => {
  const permission = { bash: { "npm test *": "allow", "git *": "allow" }, edit: { "notes/*": "allow" } };
  const { shell, file, policy, session } = judged({ agent: "explore", agents: { explore: { permission } } });
  expect([await shell("npm test"), await shell("npm test > out"), await shell("git reset --hard")]).toEqual([
    "allow",
    "deny",
    "deny",
  ]);
  expect([await file("write", "notes/a.md"), await file("edit", "src/a.ts")]).toEqual(["allow", "deny"]);
  expect(policy.hides({ tool: "edit" }, session)).toBe(false);
});
