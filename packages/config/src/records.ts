export type Data = Record<string, unknown>;
export type Path = readonly (string | number)[];

export function isRecord(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keys that reach an object's prototype. */
export function isUnsafeKey(key: string): boolean {
  return key === "__proto__" || key === "constructor" || key === "prototype";
}

/** Looks up a name that a user chose, which may be `toString`. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The entries of an object whose values are objects; none for anything else. */
export function entriesOf(value: unknown): [string, Data][] {
  return isRecord(value) ? Object.entries(value).filter((entry): entry is [string, Data] => isRecord(entry[1])) : [];
}

/** A path in an `omo.jsonc`, without the profile and the block that it starts with. */
export function settingPath(path: Path): Path {
  const inProfile = path.slice(path[0] === "profiles" ? 2 : 0);
  return inProfile.slice(`${inProfile[0]}`.startsWith("[") ? 1 : 0);
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((value, key) => (typeof value === "object" ? own(value as Data, `${key}`) : undefined), data);
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
