function matchesWhole(pattern: string, text: string): boolean {
  // A regular expression would backtrack without bound on a pattern with many stars.
  let [at, from, star, resume] = [0, 0, -1, 0];
  while (from < text.length) {
    if (pattern[at] === "*") [star, resume] = [at++, from];
    else if (pattern[at] === "?" || pattern[at] === text[from]) [at, from] = [at + 1, from + 1];
    else if (star < 0) return false;
    else [at, from] = [star + 1, ++resume];
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}

export const matchesAll = (pattern: string): boolean => pattern === "*" || pattern === "**";

/** `*` stands for any text and `?` for one character. `git push *` also matches a bare `git push`. */
export function matches(pattern: string, text: string): boolean {
  if (matchesAll(pattern) || pattern === text) return true;
  return matchesWhole(pattern, text) || (pattern.endsWith(" *") && matchesWhole(pattern.slice(0, -2), text));
}

export const matchesName = (pattern: string, name: string): boolean =>
  matches(pattern.toLowerCase(), name.toLowerCase());
