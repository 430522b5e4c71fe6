const SPECIAL =
  /^(\w*PATH|c?d?path|fpath|IFS|ENV|PS\d|HOME|S?RANDOM|OPTIND|HISTCMD|SECONDS|LINENO|\w*PWD|\w*IGNORE|\w*NULLCMD|\w*PAGER|POSIXLY_CORRECT|TMPDIR|(BASH|GIT|GH|LD|DYLD|NODE|RIPGREP|XDG|npm)_\w+|\w+_(proxy|PROXY))$/;

/** Whether setting it without `export` reaches a program, or the shell itself. A subscript can hold a command. */
export const isHeeded = (name: string): boolean => SPECIAL.test(name) || name in process.env || /\W/.test(name);

/** Most variables can make some program load or run something else. These cannot. */
export const isHarmless = (assignment: string): boolean =>
  /^(LC_\w+|LANG|TZ|CI|NO_COLOR|FORCE_COLOR|COLUMNS|TERM|GIT_OPTIONAL_LOCKS|GIT_TERMINAL_PROMPT)=|^(GIT_|GH_)?PAGER=(cat)?$/.test(
    assignment,
  );
