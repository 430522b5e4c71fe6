import { fakeSession, testFolder } from "@omo/testkit/fake";
import { createPolicy } from "../src/index.ts";

export const rulesOf = (map = {}) =>
  Object.entries(map).flatMap(([permission, value]) =>
    Object.entries(typeof value === "string" ? { "*": value } : value).map(([pattern, effect]) => ({
      permission,
      pattern,
      effect,
    })),
  );

const BUILT_IN = { explore: { readOnly: true }, planner: { onlyWrites: [".omo/plans/**/*.md"] } };
const FILES = { "src/a.ts": "a\n", "src/b.ts": "b\n", "README.md": "r\n", "secrets/key.pem": "k\n" };

export const effectOf = (verdict) => (!verdict ? "allow" : "deny" in verdict ? "deny" : "ask");

/** A policy over a real project. `agent` may be a line of delegation, such as `planner>explore`. */
export function judged({ permission = {}, agents = {}, files = {}, agent = "main", ...options } = {}) {
  const project = testFolder({ ...FILES, ...files });
  const home = testFolder({ "notes.txt": "n\n" });
  const policy = createPolicy({
    root: project.root,
    home: home.root,
    sources: [{ rules: rulesOf(permission) }],
    limitsOf: ({ agent }) => ({
      readOnly: false,
      tools: {},
      ...BUILT_IN[agent],
      ...agents[agent],
      rules: rulesOf(agents[agent]?.permission),
    }),
    ...options,
  });
  const sessionOf = (line, root = project.root) => {
    const actors = line.split(">").map((name) => ({ id: name, agent: name }));
    return fakeSession({ ...actors.pop(), ancestors: actors, root });
  };
  const session = sessionOf(agent);
  const verdict = (tool, actions, who = session, input = {}) => policy.judge({ id: "1", tool, input, actions }, who);
  const shellVerdict = (command, who = session) => verdict("bash", [{ kind: "shell", command, cwd: who.cwd }], who);
  const shell = async (command, who = session) => effectOf(await shellVerdict(command, who));
  return {
    project,
    home,
    policy,
    session,
    sessionOf,
    verdict,
    shellVerdict,
    shell,
    file: async (kind, name, who = session) =>
      effectOf(await verdict(kind, [{ kind, path: name.startsWith("/") ? name : `${who.root}/${name}` }], who)),
    /** The commands, one a line, whose effect is not the expected one. */
    async misjudged(expected, lines) {
      const commands = Array.isArray(lines) ? lines : lines.trim().split(/\n\s*/);
      const effects = await Promise.all(commands.map((command) => shell(command)));
      return commands.flatMap((command, index) => (effects[index] === expected ? [] : `${effects[index]}: ${command}`));
    },
  };
}
