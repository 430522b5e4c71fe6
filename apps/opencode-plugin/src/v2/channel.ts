const object = { type: "object" };

/** Between the plugin in OpenCode 2's server and its part in the TUI. */
export const CHANNEL = {
  id: "omo",
  methods: {
    /** Hands over the notices that nobody has shown yet. */
    notices: { input: object, output: { type: "array" } },
    /** The TUI shows this session, and will be there when it is woken. */
    attend: { input: object, output: object },
  },
  events: { notice: { schema: object } },
};
