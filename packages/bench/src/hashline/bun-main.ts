import { ohMyPi, omo } from "./contenders.ts";
import { JOBS, type Jobs } from "./jobs.ts";

type Order = { job: keyof Jobs; quick: boolean; modules: string; packages: string[] };

const { job, quick, modules, packages }: Order = JSON.parse(process.argv[2] ?? "");
console.log(JSON.stringify(await JOBS[job]([omo(), await ohMyPi(modules)], packages, quick)));
