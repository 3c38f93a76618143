/** The buttons that run a room. The primary one is always the obvious next step. */
import { h } from "../kit/dom.js";
import { button, icon } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { knocking } from "./office/door.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {any} room */
export function controls(dash, room) {
  const lock = button(
    room.locked ? t("Unlock room") : t("Lock room"),
    () => dash.send({ type: "lock", locked: !room.locked }),
    { key: "lock" },
  );
  return h("div", { class: "cg-row cr-controls" }, knocking(dash, room), gameControls(dash, room), lock);
}

/** @param {Dashboard} dash @param {any} room */
function gameControls(dash, room) {
  const main = (label, message, props) =>
    button(label, () => dash.send(message), { primary: true, key: "main", ...props });
  const why = !room.students.length && t("Nobody has joined yet.");
  const another = (label) => button(label, () => dash.choose(room.plan), { key: "another" });
  const start = room.name ? t("Start {game}", { game: dash.title(room.plan.game) }) : t("Start");
  if (room.phase === "lobby")
    return [main([icon("play"), start], { type: "start" }, { why }), another(t("Change game"))];
  if (room.phase === "ended")
    return [main(t("Play again"), { type: "start" }, { why, key: "again" }), another(t("Another game"))];
  const paused = room.phase !== "playing";
  const holdingUp = room.students.some(({ status }) => status === "stuck" || status === "away");
  const release = () => dash.send({ type: "release", gate: room.hold.gate });
  const allHeld = !paused && room.hold?.arrived > 0 && !room.hold.coming;
  return [
    main(
      paused ? [icon("play"), room.phase === "dealt" ? t("Go") : t("Resume")] : [icon("pause"), t("Pause all")],
      { type: "pause", paused: !paused },
      { primary: !allHeld },
    ),
    room.hold &&
      button(t("Let them go on"), release, {
        key: "release",
        primary: allHeld,
        why: !room.hold.arrived && t("Nobody is being held."),
      }),
    !room.plan.market &&
      button(t("Skip the stuck"), () => dash.send({ type: "nudge" }), {
        key: "nudge",
        why: (paused || !holdingUp) && t("No table is waiting for anyone who is stuck or away."),
      }),
    room.students.some(({ status }) => status === "unseated") &&
      button(t("Seat latecomers"), () => dash.send({ type: "latecomers" }), { key: "latecomers", class: "cr-urgent" }),
    dash.careful(t("End game"), t("End it for everyone?"), { type: "end" }, { key: "end" }),
  ];
}
