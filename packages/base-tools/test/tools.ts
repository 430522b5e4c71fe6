import { fakeHarness, testFolder } from "@omo/testkit/fake";
import { baseTools } from "../src/feature.ts";

const lacks = ["grep", "glob", "webfetch", "todowrite", "question"];

export function withTools({ files = {}, host = {}, home = testFolder(), features = [], readFilter = undefined } = {}) {
  const options = { home: home.root, todosFolder: home.path("todos"), readFilter };
  return fakeHarness((services) => [...features, ...baseTools(services, options)], { files, host: { lacks, ...host } });
}
