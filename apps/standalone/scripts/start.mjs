// npm runs scripts in the repository root, and says in INIT_CWD where the user was.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/omo/dist/omo.js");
