import { type Data, isRecord, own, type Path } from "./records.ts";

/** Whether the lists at this path add up across layers. Others replace. */
export function addsUp(path: Path): boolean {
  const [first, second, third] = path;
  if (path.length === 1) return first === "permissions" || `${first}`.startsWith("disabled_");
  if (path.length === 2) return first === "skills" && (second === "sources" || second === "disable");
  return path.length === 3 && first === "agents" && third === "permissions";
}

/** Lays `higher` over `target`, which it changes and returns. They share no object afterwards, but for list items. */
export function mergeInto(target: Data, higher: Data, joins: (path: Path) => boolean = addsUp, path: Path = []): Data {
  for (const [key, value] of Object.entries(higher)) {
    const lower = own(target, key);
    if (isRecord(value)) target[key] = mergeInto(isRecord(lower) ? lower : {}, value, joins, [...path, key]);
    else if (!Array.isArray(value)) target[key] = value;
    else if (joins([...path, key])) target[key] = [...new Set([...(Array.isArray(lower) ? lower : []), ...value])];
    else target[key] = [...value];
  }
  return target;
}
