function matchesWhole(pattern: string, text: string): boolean {
  // A regular expression would backtrack without bound on a pattern with many stars.
  let at = 0;
  let from = 0;
  let star = -1;
  let resume = 0;
  while (from < text.length) {
    if (pattern[at] === "*") {
      star = at++;
      resume = from;
    } else if (pattern[at] === "?" || pattern[at] === text[from]) {
      at++;
      from++;
    } else if (star < 0) return false;
    else {
      at = star + 1;
      from = ++resume;
    }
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
