// A `require` in a function stays lazy in a bundle too, so YAML costs nothing until a file needs it.
// Only gray-matter's YAML engine is used: its entry point would run a `---js` block.
exports.parseYaml = (text) => require("gray-matter/lib/engines.js").yaml.parse(text);
