import type { Agent, Limits } from "@omo/core";
import atlas from "./prompts/atlas.md";
import build from "./prompts/build.md";
import care from "./prompts/care.md";
import delegating from "./prompts/delegating.md";
import explore from "./prompts/explore.md";
import general from "./prompts/general.md";
import hephaestus from "./prompts/hephaestus.md";
import librarian from "./prompts/librarian.md";
import metis from "./prompts/metis.md";
import momus from "./prompts/momus.md";
import looker from "./prompts/multimodal-looker.md";
import oracle from "./prompts/oracle.md";
import plan from "./prompts/plan.md";
import prometheus from "./prompts/prometheus.md";
import reading from "./prompts/reading.md";
import replying from "./prompts/replying.md";
import reporting from "./prompts/reporting.md";
import sisyphus from "./prompts/sisyphus.md";
import junior from "./prompts/sisyphus-junior.md";

/** Whom an agent may delegate to: everyone, the read-only agents, or those named. */
export type Reach = "all" | "read-only" | readonly string[];

export interface BuiltInAgent extends Pick<Agent, "description" | "mode" | "color"> {
  /** The sections of its prompt. */
  sections: readonly string[];
  reach: Reach;
  limits?: Partial<Limits>;
}

export const EXECUTOR = "sisyphus-junior";
export const LOOKER = "multimodal-looker";
export const SEARCHERS: readonly string[] = ["explore", "librarian"];

function adviser(description: string, role: string): BuiltInAgent {
  return { description, mode: "subagent", sections: [role, reading, reporting], reach: [], limits: { readOnly: true } };
}

export const SPECIALISTS: Readonly<Record<string, BuiltInAgent>> = {
  sisyphus: {
    description: "Leads the work: delegates, edits and verifies",
    mode: "primary",
    color: "#2BB3A3",
    sections: [sisyphus, delegating, care, replying],
    reach: "all",
  },
  hephaestus: {
    description: "Takes a goal and works on it alone",
    mode: "primary",
    color: "#D9822B",
    sections: [hephaestus, care, replying],
    reach: "all",
  },
  prometheus: {
    description: "Interviews you and writes a plan",
    mode: "primary",
    color: "#E0584B",
    sections: [prometheus, replying],
    reach: "read-only",
    limits: { onlyWrites: [".omo/plans/**/*.md"] },
  },
  atlas: {
    description: "Carries out a written plan",
    mode: "primary",
    color: "#4C9A52",
    sections: [atlas, delegating, care, replying],
    reach: "all",
  },
  explore: adviser("Searches and explains this codebase", explore),
  librarian: adviser("Researches outside docs and libraries", librarian),
  oracle: adviser("Advises on architecture and hard bugs; costly", oracle),
  metis: adviser("Finds a request's gaps before planning", metis),
  momus: adviser("Reviews a written plan", momus),
  [LOOKER]: {
    description: "Reads images and PDFs",
    mode: "subagent",
    sections: [looker],
    reach: [],
    limits: { readOnly: true, onlyTools: ["read"] },
  },
  [EXECUTOR]: {
    description: "Does the work of a category",
    mode: "subagent",
    sections: [junior, care, reporting],
    reach: SEARCHERS,
  },
};

/** Supplied only where the host has none of that name. */
export const BASE_AGENTS: Readonly<Record<"build" | "plan" | "general", BuiltInAgent>> = {
  build: {
    description: "A plain coding agent with all tools",
    mode: "primary",
    color: "#5B8DEF",
    sections: [build, care, replying],
    reach: "all",
  },
  plan: {
    description: "Only reads, and proposes a plan",
    mode: "primary",
    color: "#A277D9",
    sections: [plan, reading, replying],
    reach: [],
    limits: { readOnly: true },
  },
  general: {
    description: "Does any longer job",
    mode: "subagent",
    sections: [general, care, reporting],
    reach: "all",
  },
};
