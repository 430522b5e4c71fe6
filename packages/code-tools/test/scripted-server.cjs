// A language server that pushes diagnostics late, and misbehaves as the opened file tells it to.
const { createMessageConnection } = require("vscode-languageserver-protocol/node");

const rpc = createMessageConnection(process.stdin, process.stdout);
const publish = (uri, diagnostics) => rpc.sendNotification("textDocument/publishDiagnostics", { uri, diagnostics });
const range = { start: { line: 0, character: 1 }, end: { line: 0, character: 4 } };
let options;

rpc.onRequest("initialize", ({ initializationOptions }) => {
  options = initializationOptions;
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
  const message = `${text} ${process.env.FLAVOUR} ${options.level} pid ${process.pid}`;
  if (text !== "hang") setTimeout(publish, 50, uri, [{ range, message }]);
});
rpc.listen();
