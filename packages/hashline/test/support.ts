import { annotate, createEditor } from "@omo/hashline";
import { testFolder } from "@omo/testkit/fake";

/** The anchor of a line, as `text` shows it. */
export function anchor(text, line) {
  const found = new RegExp(`^${line}#[a-z]+(?=\\|)`, "m").exec(text);
  if (!found) throw new Error(`Line ${line} is not shown in:\n${text.slice(0, 500)}`);
  return found[0];
}

export const anchorsOf = (source) => (line) => anchor(annotate(source).text, line);

export const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

/** An editor on a real folder that holds `a.txt`. */
export function editing(content, options = {}) {
  const folder = testFolder({ "a.txt": content });
  const editor = createEditor({ root: folder.root, ...options });
  return {
    folder,
    editor,
    async read(window) {
      const { text } = await editor.read("a.txt", window);
      return (line) => anchor(text, line);
    },
    edit: (...edits) => editor.edit("a.txt", edits),
    content: () => folder.read("a.txt"),
    change: (from, to) => folder.write({ "a.txt": folder.read("a.txt").replace(from, to) }),
  };
}

export function inMemory(content, options = {}) {
  const storage = {
    bytes: Buffer.from(content),
    read: async () => storage.bytes,
    async write(_, bytes) {
      storage.bytes = Buffer.from(bytes);
    },
  };
  return { storage, editor: createEditor({ root: "/", storage, ...options }) };
}

export const codes = (result) => result.errors?.map(({ code }) => code);
