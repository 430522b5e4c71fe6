import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { Harness, Session } from "@omo/core";
import type { Consent } from "./consent.ts";

/** What ties one pi session to omo. */
export interface Binding {
  harness: Harness;
  consent: Consent;
  /** As it is now: its agent and model can change. */
  session(): Session;
  /** Adds text to the history that the model sees and the user does not. */
  addNote(text: string): void;
  /** A request ended. */
  spend(answer: AssistantMessage): void;
}
