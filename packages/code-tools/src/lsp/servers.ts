import { basename, extname } from "node:path";

/** An entry of the `lsp` key. */
export interface ServerSettings {
  command?: readonly string[];
  extensions?: readonly string[];
  env?: Readonly<Record<string, string>>;
  initialization?: Readonly<Record<string, unknown>>;
  priority?: number;
  disabled?: boolean;
}

export interface Server extends ServerSettings {
  name: string;
  command: readonly string[];
  extensions: readonly string[];
  install?: string;
  /** Files that mark the top of a workspace, and configure it. */
  markers?: readonly string[];
  /** Known to execute nothing of the project's, or to be kept from it. Any other server needs trust. */
  inert?: boolean;
  family?: "typescript" | "pyright" | "clangd" | "rust-analyzer";
  /** The `lsp` key names it. */
  configured?: boolean;
}

const list = (text: string): string[] => text.split(" ");
const known = (name: string, command: string, extensions: string, install: string, more: Partial<Server>): Server => ({
  name,
  command: list(command),
  extensions: list(extensions),
  install,
  ...more,
});

const PYTHON = list("pyrightconfig.json pyproject.toml setup.py setup.cfg");
const PYRIGHT: Partial<Server> = { markers: PYTHON, inert: true, family: "pyright" };

/** For one extension, the first that is installed is used. */
const BUILT_IN: readonly Server[] = [
  known(
    "typescript",
    "typescript-language-server --stdio",
    ".ts .tsx .mts .cts .js .jsx .mjs .cjs",
    "npm install -g typescript-language-server typescript@6",
    { markers: list("tsconfig.json jsconfig.json package.json"), inert: true, family: "typescript" },
  ),
  known("pyright", "pyright-langserver --stdio", ".py .pyi", "npm install -g pyright", PYRIGHT),
  known("basedpyright", "basedpyright-langserver --stdio", ".py .pyi", "pip install basedpyright", PYRIGHT),
  known("gopls", "gopls", ".go", "go install golang.org/x/tools/gopls@latest", { markers: list("go.work go.mod") }),
  known("rust", "rust-analyzer", ".rs", "rustup component add rust-analyzer", {
    markers: ["Cargo.toml"],
    family: "rust-analyzer",
  }),
  known("clangd", "clangd", ".c .h .cc .cpp .cxx .hh .hpp .hxx", "your package manager's clangd", { family: "clangd" }),
  known("jdtls", "jdtls", ".java", "your package manager's jdtls", {
    markers: list("pom.xml build.gradle build.gradle.kts"),
  }),
  known("csharp", "csharp-ls", ".cs", "dotnet tool install -g csharp-ls", {}),
  known("ruby-lsp", "ruby-lsp", ".rb .rake", "gem install ruby-lsp", { markers: ["Gemfile"] }),
  known("php", "intelephense --stdio", ".php", "npm install -g intelephense", { markers: ["composer.json"] }),
  known("sourcekit-lsp", "sourcekit-lsp", ".swift", "the Swift toolchain", { markers: ["Package.swift"] }),
  known("lua-ls", "lua-language-server", ".lua", "your package manager's lua-language-server", {}),
  known("bash", "bash-language-server start", ".sh .bash", "npm install -g bash-language-server", {}),
  known("dart", "dart language-server", ".dart", "the Dart SDK", { markers: ["pubspec.yaml"] }),
  known("zls", "zls", ".zig", "your package manager's zls", { markers: ["build.zig"] }),
];

const LANGUAGE_IDS: Readonly<Record<string, string>> = {
  typescript: "ts mts cts",
  typescriptreact: "tsx",
  javascript: "js mjs cjs",
  javascriptreact: "jsx",
  python: "py pyi",
  rust: "rs",
  c: "h",
  cpp: "cc cxx hh hpp hxx",
  csharp: "cs",
  ruby: "rb rake",
  shellscript: "sh bash",
  kotlin: "kt kts",
  elixir: "ex exs",
  haskell: "hs",
  markdown: "md",
  yaml: "yml",
  terraform: "tf",
};

/** A file without one, such as `Dockerfile`, goes by its name. */
export const extensionOf = (path: string): string => (extname(path) || `.${basename(path)}`).toLowerCase();

export function languageIdOf(path: string): string {
  const ending = extensionOf(path).slice(1);
  return Object.entries(LANGUAGE_IDS).find(([, endings]) => list(endings).includes(ending))?.[0] ?? ending;
}

const programOf = ([program = ""]: readonly string[]): string => basename(program).replace(/\.(exe|cmd)$/i, "");

function configured(name: string, settings: ServerSettings): Server {
  const named = BUILT_IN.find((server) => server.name === name);
  const command = settings.command ?? named?.command ?? [];
  // What is known of a server belongs to its program, whatever the entry is called.
  const traits = BUILT_IN.find((server) => programOf(server.command) === programOf(command));
  const extensions = (settings.extensions ?? (named ?? traits)?.extensions ?? []).map((extension) =>
    extension.toLowerCase().replace(/^\*?\.?/, "."),
  );
  return { ...traits, ...settings, name, command, extensions, configured: true };
}

/** The enabled servers, the preferred first: by priority, then configured before built in. */
export function serversFrom(settings: Readonly<Record<string, ServerSettings>> = {}): Server[] {
  return [
    ...Object.entries(settings).map(([name, entry]) => configured(name, entry)),
    ...BUILT_IN.filter(({ name }) => !Object.hasOwn(settings, name)),
  ]
    .filter(({ disabled }) => !disabled)
    .sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
}
