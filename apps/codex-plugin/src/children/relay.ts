import { connect } from "node:net";

// The MCP server of every child on Windows: a pipe to the user's own server, so that one harness serves the whole tree.
const socket = connect({ host: "127.0.0.1", port: Number(process.env.OMO_RELAY_PORT), noDelay: true });
socket.write(process.env.OMO_RELAY_SECRET ?? "");
process.stdin.pipe(socket).pipe(process.stdout);
socket.on("close", () => process.exit());
