// Bundled in place of `when-exit`, with which `atomically` removes its temporary files. That package catches each signal
// and sends it again, so a program with a handler of its own would see one interrupt as two, and stop before it has saved.
export default (callback) => void process.once("exit", callback);
