import { DRIVERS, hosts } from "./hosts/names.ts";

/** Downloads come first, so that they count against no test's time limit. */
export async function setup(): Promise<void> {
  for (const name of hosts()) await DRIVERS[name].install();
}
