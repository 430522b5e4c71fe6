import type { HostError, PluginInput, Request } from "./api.ts";

export type Client = <Data>(method: Request["method"], url: string, body?: object, query?: object) => Promise<Data>;

export function createClient(input: PluginInput): Client {
  return async <Data>(method: Request["method"], url: string, body?: object, more?: object) => {
    const headers = { "content-type": "application/json" };
    const query = { directory: input.directory, ...more };
    const { data, error } = await input.client._client.request({ method, url, body, headers, query });
    if (error)
      throw new Error((error as HostError).data?.message ?? `OpenCode refused ${url}: ${JSON.stringify(error)}`);
    return data as Data;
  };
}
