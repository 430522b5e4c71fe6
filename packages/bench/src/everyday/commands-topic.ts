import { hosts, installHosts, type RealHost } from "@omo/testkit";
import { installPeer, PEERS } from "../contenders.ts";
import { type Conditions, interleave, median, type Table, type Topic } from "../frame/index.ts";
import { installBunAndPeer } from "../hashline/bun.ts";
import { type Sheet, sheet } from "./sheet.ts";
import { SLASH_COMMANDS, slashTimer } from "./slash-commands.ts";
import { omoProgram, type Program, peerProgram, timeSubcommand } from "./subcommands.ts";
import { installCode, openWorkplace, repository, SIZES, type Workplace } from "./workplace.ts";

const ROUNDS = 3;
const PROGRAM_NAMES: Record<string, string> = { opencode1: "omo-opencode", codex: "omo-codex", standalone: "omo" };

interface Entry {
  name: string;
  host: RealHost;
  program: Program;
}

async function timeSubcommands(entries: readonly Entry[], rounds: number): Promise<Table["rows"]> {
  const table = sheet("Command");
  for (const row of new Set(entries.flatMap(({ program }) => Object.keys(program.lines)))) {
    const having = entries.filter(({ program }) => row in program.lines);
    // Only the first `uninstall` or `install` has work to do.
    const samples = await interleave(having, row.endsWith("install") ? 1 : rounds, ({ host, program }) =>
      timeSubcommand(host, program, program.lines[row] ?? ""),
    );
    for (const [at, { name }] of having.entries()) table.set(row, name, median(samples[at] ?? []));
  }
  return table.rows();
}

async function timeSlashCommands(
  host: RealHost,
  rounds: number,
  set: (row: string, ms: number) => void,
): Promise<void> {
  const samples = await interleave(SLASH_COMMANDS, rounds, await slashTimer(host));
  for (const [at, { label }] of SLASH_COMMANDS.entries()) set(label, median(samples[at] ?? []));
}

async function measure(place: Workplace, slashes: Sheet, { peers, rounds }: Conditions): Promise<Table> {
  const entries: Entry[] = [];
  const opened: RealHost[] = [];
  async function open(...who: Parameters<typeof openWorkplace>): Promise<RealHost> {
    const host = await openWorkplace(...who);
    opened.push(host);
    return host;
  }
  try {
    for (const name of hosts("standalone", "opencode1", "opencode2", "codex")) {
      const host = await open(name, "omo", place);
      await timeSlashCommands(host, rounds(ROUNDS), (row, ms) => slashes.set(row, `${name}, ${place.size}`, ms));
      const program = PROGRAM_NAMES[name];
      if (program) entries.push({ name: program, host, program: omoProgram(name) });
    }
    for (const peer of peers && hosts("opencode1").length > 0 ? PEERS : []) {
      entries.push({ name: peer, host: await open("opencode1", peer, place), program: await peerProgram(peer) });
    }
    return {
      title: `Subcommands in a ${place.size} set-up`,
      note: "Milliseconds from launch to exit.",
      rows: await timeSubcommands(entries, rounds(ROUNDS)),
    };
  } finally {
    for (const host of opened) await host.close();
  }
}

export const topic: Topic = {
  prepare: () => Promise.all([installHosts(), ...PEERS.map(installPeer), installCode(), installBunAndPeer()]),
  async run(conditions): Promise<Table[]> {
    const slashes = sheet("Command");
    const tables: Table[] = [];
    for (const size of SIZES) {
      const place = { size, repository: await repository(size) };
      tables.push(await measure(place, slashes, conditions).finally(place.repository.remove));
    }
    const note =
      "Milliseconds until the model is asked, or else until the command has ended. On OpenCode the clock starts at the call to a running server, and on the others at launch.";
    return [...tables, { title: "Slash commands", note, rows: slashes.rows() }];
  },
};
