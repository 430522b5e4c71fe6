// Downloads come first, so that they count against no test's time limit.
export { installHosts as setup } from "./hosts/names.ts";
