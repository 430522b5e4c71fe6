import { readFileSync } from "node:fs";

const TUI = "@earendil-works/pi-tui";
const TOOLS = ["bash", "edit", "grep", "ls", "read", "write"];

/** By file of pi's engine, the imports that most runs never call. Drawing alone takes 40 ms to set up. */
const DEFERRED = {
  "core/resource-loader.js": [TUI],
  "core/package-manager.js": ["semver", "minimatch", "../utils/git.js"],
  "core/model-runtime.js": ["./model-config.js"],
  "core/model-resolver.js": ["minimatch"],
  "core/tools/find.js": ["minimatch", "./renderers/find.js"],
  "modes/interactive/components/keybinding-hints.js": [TUI],
  "modes/interactive/theme/system-theme.js": [TUI],
  "modes/interactive/theme/theme.js": [TUI, "../../../utils/syntax-highlight.js"],
  "utils/frontmatter.js": ["yaml"],
  "utils/image-convert.js": [TUI],
  ...Object.fromEntries(TOOLS.map((tool) => [`core/tools/${tool}.js`, [`./renderers/${tool}.js`]])),
};

/** An object with these methods of `real`, an expression that is only evaluated when one is called. */
const forwarding = (real, names) => `({ ${names.map((name) => `${name}: (...args) => ${real}.${name}(...args)`)} })`;
const RENDERERS = ["renderCall", "renderResult"];

/** esbuild runs a module that is only ever required when `require` is first called. */
function standIn(name, specifier) {
  const real = `require("${specifier}").${name}`;
  switch (name) {
    // pi uses these three as it loads.
    case "parseColor":
      return `require("${TUI}/dist/colors.js").parseColor`;
    case "BASH_UPDATE_THROTTLE_MS":
      return "100";
    case "createShellRenderers":
      return `(prompt) => ${forwarding(`${real}(prompt)`, RENDERERS)}`;
    // Its schemas take 25 ms to build, and are only needed for a models.json.
    case "ModelConfig":
      return `{ load: async (path) => require("node:fs").existsSync(path) ? ${real}.load(path)
        : { getProvider() {}, getProviderIds: () => [], getError() {} } }`;
    case "Minimatch":
      return `function (...args) { return new (${real})(...args); }`;
    default:
      return name.endsWith("Renderers") ? forwarding(real, RENDERERS) : `(...args) => ${real}(...args)`;
  }
}

function defer(source, specifier) {
  const line = source.split("\n").find((each) => each.startsWith("import {") && each.endsWith(`from "${specifier}";`));
  if (!line) throw new Error(`pi no longer imports ${specifier} here.`);
  const names = /\{(.*)\}/.exec(line)[1].match(/\w+/g);
  return source.replace(line, () => names.map((name) => `const ${name} = ${standIn(name, specifier)};`).join(" "));
}

/** Has the modules in `DEFERRED` run at their first use, not at each start. */
export const deferredImports = {
  name: "deferred-imports",
  setup(build) {
    build.onLoad({ filter: /pi-coding-agent[\\/]dist[\\/].*\.js$/ }, ({ path }) => {
      const specifiers = DEFERRED[path.replaceAll("\\", "/").replace(/.*\/dist\//, "")];
      return specifiers && { contents: specifiers.reduce(defer, readFileSync(path, "utf8")) };
    });
  },
};
