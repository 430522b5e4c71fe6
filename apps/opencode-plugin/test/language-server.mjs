// A language server that finds one error in every file.
function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function receive({ id, method, params }) {
  if (id !== undefined)
    return send({ id, result: method === "initialize" ? { capabilities: { textDocumentSync: 1 } } : null });
  if (!/didOpen|didChange$/.test(method)) return;
  const start = { line: 0, character: 0 };
  const diagnostics = [{ severity: 1, message: "Too loud.", range: { start, end: start } }];
  send({ method: "textDocument/publishDiagnostics", params: { uri: params.textDocument.uri, diagnostics } });
}

let pending = "";
for await (const piece of process.stdin.setEncoding("latin1")) {
  pending += piece;
  for (;;) {
    const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(pending) ?? [];
    if (!header || pending.length < header.length + Number(length)) break;
    receive(JSON.parse(pending.slice(header.length, header.length + Number(length))));
    pending = pending.slice(header.length + Number(length));
  }
}
