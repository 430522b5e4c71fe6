import * as z from "zod";
import type { Conversation, Link } from "./link.ts";

const choice = z.object({ model: z.string(), variant: z.string().optional() }).optional();
const schema = z.object({
  version: z.literal(1),
  /** The user's own choice of model. */
  picked: choice,
  /** The model that omo last gave the session, which is no pick. */
  chosen: choice,
  /** After `/agent`: the agent that the client still names, and the one that it stands for. */
  switched: z.object({ from: z.string().optional(), to: z.string() }).optional(),
  /** What must follow the latest summary, on a host where it cannot be made part of it. */
  kept: z.string().optional(),
});

type Memory = Omit<z.infer<typeof schema>, "version">;

/** The user's choices live in the host's own record of a session, so they are forked and deleted with it. */
export function memoryOf({ metadata }: Conversation): Memory {
  return schema.safeParse(metadata.omo).data ?? {};
}

export async function remember(link: Link, conversation: Conversation, change: Memory): Promise<void> {
  const before = { version: 1, ...memoryOf(conversation) };
  const after = JSON.stringify({ ...before, ...change });
  if (after === JSON.stringify(before)) return;
  const { metadata } = await link.describe(conversation.session.id);
  conversation.metadata = { ...metadata, omo: JSON.parse(after) };
  await link.saveMetadata(conversation);
}
