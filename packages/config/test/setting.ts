import { join } from "node:path";
import { testFolder } from "@omo/testkit/fake";
import { loadConfig, startConfig } from "../src/index.ts";

export const OMO = ".omo/omo.jsonc";

/** A home folder and a git project. */
export function setting(userFiles = {}, projectFiles = {}) {
  const home = testFolder(userFiles);
  const project = testFolder({ ".git/HEAD": "", ...projectFiles });
  const options = ({ cwd = "", ...more } = {}) => ({
    home: home.root,
    cwd: join(project.root, cwd),
    edition: "native" as const,
    env: {},
    ...more,
  });
  const load = (more = {}) => loadConfig(options(more));
  return {
    home,
    project,
    options,
    load,
    start: (more = {}) => startConfig(options(more)),
    trustAll() {
      const { trust } = load();
      trust.grant(trust.items());
    },
  };
}

export const loadUser = (config, more = {}) => setting({ [OMO]: config }).load(more);
export const keysOf = ({ problems }) => problems.map(({ kind, key }) => `${kind} ${key}`);
