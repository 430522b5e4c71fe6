export interface SessionState<State> {
  of(session: { id: string }): State;
  forget(session: { id: string }): void;
}

/** One value for each session, made on first use. Forget it on the `closed` event. */
export function sessionState<State>(create: () => State): SessionState<State> {
  const states = new Map<string, State>();
  return {
    of({ id }): State {
      const state = states.get(id) ?? create();
      states.set(id, state);
      return state;
    },
    forget: ({ id }): void => void states.delete(id),
  };
}
