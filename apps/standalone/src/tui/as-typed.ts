import type { UserConversation } from "../engine/user-conversation.ts";

/** Where pi shows a message that is queued, or hands one back to the editor, a command stays the command. */
export function showAsTyped({ pi, asTyped }: UserConversation): void {
  const steering = pi.getSteeringMessages.bind(pi);
  const followUps = pi.getFollowUpMessages.bind(pi);
  const clear = pi.clearQueue.bind(pi);
  const forkable = pi.getUserMessagesForForking.bind(pi);
  pi.getSteeringMessages = (): string[] => steering().map(asTyped);
  pi.getFollowUpMessages = (): string[] => followUps().map(asTyped);
  pi.getUserMessagesForForking = (): ReturnType<typeof forkable> =>
    forkable().map((message) => ({ ...message, text: asTyped(message.text) }));
  pi.clearQueue = (): ReturnType<typeof clear> => {
    const queued = clear();
    return { ...queued, steering: queued.steering.map(asTyped), followUp: queued.followUp.map(asTyped) };
  };
}
