import { basename } from "node:path";
import { describeProblems, didYouMean, fillVariables, leaves } from "@omo/config";
import { type Effect, errorMessage, type HostSkill, type Services, type Session } from "@omo/core";
import type { Shelf } from "../library.ts";
import { describeSkills, isAdvertised, searchSkills } from "../listing.ts";
import { bodyOf, folderOf, idOf, namesOf, type Skill, variablesOf } from "../skill.ts";
import type { SkillsOptions } from "./options.ts";

/** What every way of loading a skill goes through. */
export interface Desk {
  shelf(): Promise<Shelf>;
  effectOn(skill: Skill, session: Session, hostAsks?: boolean): Effect;
  /** Those that the model may be told of. */
  visible(session: Session): Promise<Skill[]>;
  /** Rejects when the skill is unknown or denied. */
  find(id: string, session: Session): Promise<Skill>;
  /** Outside a call of the `skill` tool. Rejects when a rule denies it, or wants the user asked and they do not agree. */
  confirm(skill: Skill, session: Session, signal: AbortSignal, asked?: Session): Promise<void>;
  /** As the model gets it. */
  render(skill: Skill, parts?: { body?: string; servers?: string }): string;
}

export const questionAbout = ({ id }: Skill): { ask: string; remember: string[] } => ({
  ask: `Load the skill ${id}`,
  remember: [`skill: ${id}`],
});

/** A file that lies loose in the home folder must not open all of it. */
export function readableFolder(skill: Skill, { home }: SkillsOptions["place"]): string | undefined {
  const folder = folderOf(skill);
  const isOwn = folder && leaves(folder, home) && (!skill.project || basename(folder) === idOf(skill.source));
  return isOwn ? folder : undefined;
}

export function createDesk(options: SkillsOptions, { host }: Services): Desk {
  const { library, place, effectOf, accepts = (): boolean => true } = options;
  const told = new Set<string>();
  let current: Promise<Shelf> | undefined;

  async function open(anew: boolean): Promise<Shelf> {
    const hostSkills = await host.skills?.().catch((error): HostSkill[] => {
      host.notify(`The host did not list its skills: ${errorMessage(error)}`, "warning");
      return [];
    });
    const shelf = await library.shelf({ hostSkills: hostSkills?.filter(accepts), anew });
    const message = describeProblems(shelf.problems);
    if (message && !told.has(message)) host.notify(message, "warning");
    told.add(message ?? "");
    return shelf;
  }

  function shelf(): Promise<Shelf> {
    current ??= open(false);
    return current;
  }

  /** An alias can add a restriction, but a rule for every other skill (`*`) is not one on this skill. */
  function effectOn(skill: Skill, session: Session, hostAsks?: boolean): Effect {
    const effects = namesOf(skill).map((name) => effectOf(session, name, hostAsks));
    const usual = effects.length > 1 ? effectOf(session, "\0", hostAsks) : undefined;
    const named = effects.filter((effect) => effect !== usual);
    return (["deny", "ask", "allow"] as const).find((effect) => named.includes(effect)) ?? usual ?? "allow";
  }

  /** Every tool of the built-in browser counts as a change. */
  const isUsable = ({ servers }: Skill, session: Session): boolean =>
    (servers?.() ?? []).every((server) => server.readOnly !== false || options.mcp.access.mayChange(session, server));

  const visible: Desk["visible"] = async (session) =>
    (await shelf()).skills.filter(
      (skill) => isAdvertised(skill) && effectOn(skill, session) !== "deny" && isUsable(skill, session),
    );

  const denial = ({ id }: Skill, { agent }: Session): Error =>
    new Error(`The skill ${id} is denied to the ${agent} agent.`);

  return {
    shelf,
    effectOn,
    visible,
    async find(id, session): Promise<Skill> {
      // It may have been written during this session.
      if (!(await shelf()).find(id)) current = open(true);
      const skill = (await shelf()).find(id);
      if (skill && effectOn(skill, session) === "deny") throw denial(skill, session);
      if (skill) return skill;
      const choices = await visible(session);
      const near = describeSkills(searchSkills(choices, id).slice(0, 5), 120);
      const hint =
        didYouMean(
          id,
          choices.map((each) => each.id),
        ) ||
        (near && ` These are nearest:\n${near}`);
      throw new Error(`There is no skill named ${id}.${hint}`);
    },
    async confirm(skill, session, signal, asked = session): Promise<void> {
      const effect = effectOn(skill, session);
      if (effect === "allow") return;
      if (effect === "deny" || !host.lend) throw denial(skill, session);
      await (await host.lend(asked, signal)).permit([], { question: questionAbout(skill) });
    },
    render(skill, { body, servers } = {}): string {
      const folder = folderOf(skill);
      const readable = readableFolder(skill, place);
      if (readable) options.allowReading(readable);
      const lines = [
        `<skill name="${skill.id}">`,
        folder && `Its paths are relative to ${folder}`,
        skill.compatibility && `It needs: ${skill.compatibility}`,
        body ?? fillVariables(bodyOf(skill), variablesOf(skill)),
        servers && `\n${servers}`,
        "</skill>",
      ];
      return lines.filter(Boolean).join("\n");
    },
  };
}
