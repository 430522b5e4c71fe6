import { type Notice, type Toast, toastOf } from "./bridge/notices.ts";
import { CHANNEL } from "./v2/channel.ts";

interface TuiContext {
  location?: { directory: string };
  client: {
    rpc(definition: object): Record<"notices" | "attend", (input: object, options: object) => Promise<unknown>>;
  };
  data: {
    listen(
      handler: (event: { details: { type: string; location?: object; data: { sessionID?: string } } }) => void,
    ): () => void;
  };
  ui: {
    toast: { show(toast: Toast): void };
    router: { current(): { sessionID?: string } };
  };
}

/** omo's part in OpenCode 2's TUI: it shows notices, and tells the server which sessions have someone watching. */
function setup(context: TuiContext): () => void {
  const { client, data, ui } = context;
  const server = client.rpc(CHANNEL);

  async function showNotices(location?: object): Promise<void> {
    const notices = (await server.notices({}, { location })) as Notice[];
    if (notices.length > 0) ui.toast.show(toastOf(notices));
  }

  // A call fails in a folder where omo is not loaded, which has nothing to show.
  showNotices(context.location).catch(String);
  return data.listen(({ details: { type, location = context.location, data: event } }) => {
    if (type === `rpc.${CHANNEL.id}.notice`) showNotices(location).catch(String);
    const begins = type === "session.execution.started" || type === "session.step.started";
    if (begins && event.sessionID === ui.router.current().sessionID) {
      server.attend({ sessionID: event.sessionID }, { location }).catch(String);
    }
  });
}

export default { id: "omo", setup };
