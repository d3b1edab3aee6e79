// Each station's health, and the projectors.

import { button, byId, choice, h, lamp, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed } from "./server.js";
import { t } from "./words.js";

const CORNERS = [[t("Top left"), 0], [t("Top right"), 1], [t("Bottom left"), 3], [t("Bottom right"), 2]];
const ARROWS = {
  up: ["↑", 0, -1, t("Move up")],
  left: ["←", -1, 0, t("Move left")],
  right: ["→", 1, 0, t("Move right")],
  down: ["↓", 0, 1, t("Move down")],
};
const STEPS = { coarse: 0.01, fine: 0.0005 }; // of the projector's picture
const chosen = { projector: 0, corner: 0, step: "coarse" };

export function showStations(state) {
  show(byId("health"), list(state.stations.map(stationRow)));
  const lamps = state.projectors.map((each) => row(lamp(each.state), each.name, each.text));
  show(byId("projectors"), h(".stack", {}, lamps.length > 0 && list(lamps), alignment(state)));
}

function stationRow(station) {
  const ask = [t("Restart {name}?", station), t("It is back in a few seconds, and nothing that is kept is lost."), t("Restart")];
  const facts = [
    station.text,
    station.fps !== null && `${Math.round(station.fps)} fps`,
    station.memory_mb > 0 && `${Math.round(station.memory_mb)} MB`,
    station.restarts > 0 && t("restarted {restarts}×", station),
  ];
  const restart = () => actIfConfirmed(ask, "restart", { name: station.name, kind: station.kind }, t("{name} is restarting.", station));
  return row(
    lamp(station.state),
    station.name,
    [facts.filter(Boolean).join(" · "), station.failure && (station.state === "good" ? t("Last fault: {failure}", station) : problem(station.failure))],
    station.here && button("", t("Restart"), restart, { "aria-label": t("Restart {name}", station) }),
  );
}

function alignment(state) {
  const { aligning } = state.show;
  if (state.you.role !== "technician") return note(t("A technician can align the projectors here."));
  const toggle = choice(aligning ? t("Done") : t("Align"), aligning, () => act("align", { grid: !aligning }));
  const heading = row(null, t("Alignment"), t("The walls show a grid. Move each corner until the lines meet."), toggle);
  const projector = state.alignable[chosen.projector] ?? state.alignable[0];
  if (!aligning || !projector) return heading;
  const pick = (key, value) => () => ((chosen[key] = value), showStations(state));
  const move = (right, down) => {
    const { wall, number } = projector;
    act("nudge", { wall, number, corner: chosen.corner, right: right * STEPS[chosen.step], down: down * STEPS[chosen.step] });
  };
  const arrows = Object.entries(ARROWS).map(([name, [sign, right, down, label]]) =>
    button("", sign, () => move(right, down), { style: { gridArea: name }, "aria-label": label }),
  );
  const titleOf = ({ wall, number }) => t("{wall}, projector {number}", { wall, number: number + 1 });
  const corner = ([name, number]) => choice(name, chosen.corner === number, pick("corner", number));
  const isFine = chosen.step === "fine";
  const step = button("", isFine ? t("Fine") : t("Coarse"), pick("step", isFine ? "coarse" : "fine"), { style: { gridArea: "step" } });
  const straighten = [t("Straighten it?"), t("Its corners go back to the corners of its picture."), t("Straighten")];
  return [
    heading,
    state.alignable.length > 1 &&
      h(".choices", {}, state.alignable.map((each, number) => choice(titleOf(each), each === projector, pick("projector", number)))),
    h(".choices", {}, CORNERS.slice(0, 2).map(corner)),
    h(".choices", {}, CORNERS.slice(2).map(corner)),
    h(".pad", {}, arrows, step),
    button("", t("Straighten"), () => actIfConfirmed(straighten, "straighten", { wall: projector.wall, number: projector.number })),
  ];
}
