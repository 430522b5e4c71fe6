// A language server that pushes diagnostics late, and misbehaves as the opened file tells it to.
const { createMessageConnection } = require("vscode-languageserver-protocol/node");

const rpc = createMessageConnection(process.stdin, process.stdout);
const publish = (uri, diagnostics) => rpc.sendNotification("textDocument/publishDiagnostics", { uri, diagnostics });
const range = { start: { line: 0, character: 1 }, end: { line: 0, character: 4 } };
let options;

rpc.onRequest("initialize", ({ initializationOptions }) => {
  options = initializationOptions;
  if (process.env.FLAVOUR === "absent") process.exit(1);
  return { capabilities: {} };
});
rpc.onRequest("textDocument/rename", ({ textDocument: { uri }, newName }) =>
  newName === "moved"
    ? { documentChanges: [{ kind: "rename", oldUri: uri, newUri: `${uri}2` }] }
    : { changes: { [uri]: [{ range, newText: newName }] } },
);
rpc.onNotification("textDocument/didClose", ({ textDocument: { uri } }) => publish(uri, []));
rpc.onNotification("textDocument/didOpen", ({ textDocument: { uri, text } }) => {
  if (text === "crash") {
    console.error("out of cheese");
    process.exit(3);
  }
  if (text === "unwell")
    rpc.sendNotification("experimental/serverStatus", { health: "error", quiescent: true, message: "No manifest." });
  const message = `${text} ${process.env.FLAVOUR} ${options.level ?? options.fallbackFlags} pid ${process.pid}`;
  if (text !== "hang") setTimeout(publish, 50, uri, [{ range, message }]);
});
rpc.listen();
