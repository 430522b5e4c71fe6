import type { HostError, PluginInput, Request } from "./api.ts";

export type Client = <Data>(method: Request["method"], url: string, body?: object, directory?: string) => Promise<Data>;

export function createClient(input: PluginInput): Client {
  return async <Data>(method: Request["method"], url: string, body?: object, directory = input.directory) => {
    const headers = { "content-type": "application/json" };
    const { data, error } = await input.client._client.request({ method, url, body, headers, query: { directory } });
    if (error)
      throw new Error((error as HostError).data?.message ?? `OpenCode refused ${url}: ${JSON.stringify(error)}`);
    return data as Data;
  };
}
