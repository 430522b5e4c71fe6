import { ohMyPi, omo } from "./contenders.ts";
import { JOBS, type Jobs } from "./jobs.ts";

const { job, quick, modules }: { job: keyof Jobs; quick: boolean; modules: string } = JSON.parse(process.argv[2] ?? "");
console.log(JSON.stringify(await JOBS[job]([omo(), await ohMyPi(modules)], quick)));
