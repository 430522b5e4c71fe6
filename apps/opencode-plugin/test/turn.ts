/** Plays a script while `act` makes a served session work, until it is idle again. */
export async function turn(host, session, script, act) {
  const recording = host.model.play(script);
  await Promise.race([Promise.all([session.idle(), act()]), recording.broken]);
  return recording;
}
