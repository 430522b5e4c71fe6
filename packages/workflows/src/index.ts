export * from "./loop-request.ts";
export * from "./plan.ts";
export * from "./plans.ts";
