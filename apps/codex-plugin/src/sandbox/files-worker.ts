import { createReadStream, createWriteStream } from "node:fs";
import { localFiles } from "@omo/harness/files";
import { connect } from "../json-rpc.ts";
import { createDeltas, type Delta } from "./deltas.ts";

const deltas = createDeltas();

// Runs inside Codex's sandbox, whose ban on socket calls leaves `process.stdin` and `process.stdout` dead.
connect(createReadStream("", { fd: 0 }), createWriteStream("", { fd: 1 }), {
  async request(method, { path, content }): Promise<Delta | ""> {
    if (method === "read") return deltas.pack(await localFiles.read(path));
    await (method === "write" ? localFiles.write(path, deltas.unpack(content)) : localFiles.remove(path));
    return "";
  },
});
