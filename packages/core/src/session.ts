/** Who is acting in one conversation. */
export interface Actor {
  id: string;
  agent: string;
  /** Set when the work was delegated by category. */
  category?: string;
}

/** Plain data, so that a child in another process can be handed its own. */
export interface Session extends Actor {
  cwd: string;
  /** The project's top folder; for an isolated child, its own copy. */
  root: string;
  /** The sessions that delegated to this one, the user's own first. Their limits bind this one too. */
  ancestors: readonly Actor[];
  /** `provider/model`, once the host knows it. */
  model?: string;
}

export function childSession(parent: Session, child: Actor & Partial<Pick<Session, "cwd" | "root">>): Session {
  return {
    id: child.id,
    agent: child.agent,
    category: child.category,
    cwd: child.cwd ?? parent.cwd,
    root: child.root ?? parent.root,
    ancestors: [...parent.ancestors, { id: parent.id, agent: parent.agent, category: parent.category }],
  };
}
