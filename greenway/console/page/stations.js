// Each station's health, and the projectors.

import { button, byId, choice, h, lamp, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed } from "./server.js";

const CORNERS = [["Top left", 0], ["Top right", 1], ["Bottom left", 3], ["Bottom right", 2]];
const ARROWS = { up: ["↑", 0, -1], left: ["←", -1, 0], right: ["→", 1, 0], down: ["↓", 0, 1] };
const STEPS = { Coarse: 0.01, Fine: 0.0005 }; // of the projector's picture
const chosen = { projector: 0, corner: 0, step: "Coarse" };

export function showStations(state) {
  show(byId("health"), list(state.stations.map(stationRow)));
  const lamps = state.projectors.map((each) => row(lamp(each.state), each.name, each.text));
  show(byId("projectors"), h(".stack", {}, lamps.length > 0 && list(lamps), alignment(state)));
}

function stationRow(station) {
  const ask = [`Restart ${station.name}?`, "It is back in a few seconds, and nothing that is kept is lost.", "Restart"];
  const facts = [
    station.text,
    station.fps !== null && `${Math.round(station.fps)} fps`,
    station.memory_mb > 0 && `${Math.round(station.memory_mb)} MB`,
    station.restarts > 0 && `restarted ${station.restarts}×`,
  ];
  const restart = () => actIfConfirmed(ask, "restart", { name: station.name, kind: station.kind }, `${station.name} is restarting.`);
  return row(
    lamp(station.state),
    station.name,
    [facts.filter(Boolean).join(" · "), station.failure && (station.state === "good" ? `Last fault: ${station.failure}` : problem(station.failure))],
    station.here && button("", "Restart", restart, { "aria-label": `Restart ${station.name}` }),
  );
}

function alignment(state) {
  const { aligning } = state.show;
  if (state.you.role !== "technician") return note("A technician can align the projectors here.");
  const toggle = choice(aligning ? "Done" : "Align", aligning, () => act("align", { grid: !aligning }));
  const heading = row(null, "Alignment", "The walls show a grid. Move each corner until the lines meet.", toggle);
  const projector = state.alignable[chosen.projector] ?? state.alignable[0];
  if (!aligning || !projector) return heading;
  const pick = (key, value) => () => ((chosen[key] = value), showStations(state));
  const move = (right, down) => {
    const { wall, number } = projector;
    act("nudge", { wall, number, corner: chosen.corner, right: right * STEPS[chosen.step], down: down * STEPS[chosen.step] });
  };
  const arrows = Object.entries(ARROWS).map(([name, [sign, right, down]]) =>
    button("", sign, () => move(right, down), { style: { gridArea: name }, "aria-label": `Move ${name}` }),
  );
  const corner = ([name, number]) => choice(name, chosen.corner === number, pick("corner", number));
  const step = button("", chosen.step, pick("step", chosen.step === "Fine" ? "Coarse" : "Fine"), { style: { gridArea: "step" } });
  const straighten = ["Straighten it?", "Its corners go back to the corners of its picture.", "Straighten"];
  return [
    heading,
    state.alignable.length > 1 &&
      h(".choices", {}, state.alignable.map((each, number) => choice(each.title, each === projector, pick("projector", number)))),
    h(".choices", {}, CORNERS.slice(0, 2).map(corner)),
    h(".choices", {}, CORNERS.slice(2).map(corner)),
    h(".pad", {}, arrows, step),
    button("", "Straighten", () => actIfConfirmed(straighten, "straighten", { wall: projector.wall, number: projector.number })),
  ];
}
