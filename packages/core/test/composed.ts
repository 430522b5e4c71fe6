import { childSession, compose, type Services } from "../src/index.ts";

export const session = { id: "main", agent: "lead", cwd: "/p", root: "/p", ancestors: [] };
export const done = { why: "done", reply: "ok" };

/** `run` plays a child's turn. */
export async function composed(features = [], { run, ...overrides } = {}) {
  const notices = [];
  const wakes = [];
  let services: Services;
  const host = {
    notify: (message) => void notices.push(message),
    wake: async (_, message) => void wakes.push(message),
    spawn: async (parent, { agent }) => ({ session: childSession(parent, { id: "child", agent }), run, close() {} }),
    ...overrides,
  };
  const hooks = await compose({
    host,
    features(given) {
      services = given;
      return features.map((feature, index) => ({ name: `feature-${index}`, ...feature }));
    },
  });
  return { hooks, notices, wakes, ...services };
}
