import { createReadStream, createWriteStream } from "node:fs";
import { localFiles } from "@omo/harness/files";
import { connect } from "../json-rpc.ts";

// Runs inside Codex's sandbox, whose ban on socket calls leaves `process.stdin` and `process.stdout` dead.
connect(createReadStream("", { fd: 0 }), createWriteStream("", { fd: 1 }), {
  async request(method, { path, base64 }): Promise<string> {
    if (method === "read") return Buffer.from(await localFiles.read(path)).toString("base64");
    await (method === "write" ? localFiles.write(path, Buffer.from(base64, "base64")) : localFiles.remove(path));
    return "";
  },
});
