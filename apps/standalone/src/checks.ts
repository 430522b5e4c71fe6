import type { Check } from "@omo/cli";
import { splitModel } from "@omo/core";
import { startEngine } from "./engine/start.ts";

/** The standalone's part of `doctor`. */
export async function checks(): Promise<Check[]> {
  const { models, settings } = await startEngine();
  const ids = models.list().flatMap(({ id }) => (id.endsWith("/*") ? [] : id));
  const providers = [...new Set(ids.map((id) => splitModel(id).provider))];
  const [message = "", ...details] = models.advice().split("\n");
  const problems = [
    ...settings.drainErrors().map(({ path, error }) => `${path}: ${error.message}`),
    ...[models.runtime.getError() ?? []].flat(),
  ];
  return [
    providers.length > 0
      ? { name: "providers", status: "ok", message: providers.join(", ") }
      : { name: "providers", status: "fail", message, details },
    problems.length > 0
      ? { name: "engine settings", status: "fail", message: "Mend these files; they are ignored.", details: problems }
      : { name: "engine settings", status: "ok", message: "readable" },
  ];
}
