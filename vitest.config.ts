import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const markdownAsText = {
  name: "markdown-as-text",
  transform: (source: string, id: string) =>
    id.endsWith(".md") ? `export default ${JSON.stringify(source)}` : undefined,
};

export default defineConfig({
  plugins: [markdownAsText],
  ssr: { resolve: { conditions: ["omo-source", "node"] } },
  test: {
    // A worker mostly waits for its host, and a host often waits too. Many more would only stretch each run.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{packages,apps}/*/test/**/*.test.ts"],
          exclude: ["**/*.host.test.ts", "**/node_modules/**"],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: "hosts",
          include: ["{packages,apps}/*/test/**/*.host.test.ts"],
          globalSetup: "packages/testkit/src/global-setup.ts",
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
