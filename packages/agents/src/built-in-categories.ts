export interface BuiltInCategory {
  description: string;
  temperature: number;
  /** Added to the executor's prompt. */
  guidance?: string;
}

export const BUILT_IN_CATEGORIES: ReadonlyMap<string, BuiltInCategory> = new Map(
  Object.entries({
    "visual-engineering": {
      description: "frontend, UI and design",
      temperature: 0.7,
      guidance:
        "Build on the project's components and design tokens. Cover narrow screens, keyboard use, and the empty, loading and error states.",
    },
    ultrabrain: {
      description: "the hardest reasoning",
      temperature: 0.1,
      guidance: "State the invariants before you write code, and try to break your solution with edge cases.",
    },
    deep: {
      description: "one hard goal that needs research",
      temperature: 0.1,
      guidance: "You have a goal, not steps. Study the code until you know the cause, then see the work through.",
    },
    artistry: {
      description: "creative work",
      temperature: 0.7,
      guidance: "Weigh a few really different directions, then commit to one.",
    },
    quick: {
      description: "small, clear jobs",
      temperature: 0.1,
      guidance: "This should be a small job. If it turns out not to be, stop and report why.",
    },
    "unspecified-low": { description: "other work, medium effort", temperature: 0.1 },
    "unspecified-high": { description: "other work, high effort", temperature: 0.1 },
    writing: {
      description: "docs and prose",
      temperature: 0.1,
      guidance: "Check each fact against the code. Write plainly, in the voice of the project's other pages.",
    },
  }),
);
