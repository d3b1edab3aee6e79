// The page that floor staff keep open: walls, bikes, sound, and the hall's switches.

import { button, byId, choice, h, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed, request } from "./server.js";

const DAYLIGHT = { Auto: -1, Morning: 8, Noon: 12, Sunset: 18, Night: 23 };
const RESET = [
  "Reset the park?",
  "This ends every lock, pose and clip, the class's turn, open voice and any recording, and frees the cameras and the time of day. Rides go on.",
  "Reset",
];
const pictures = new Map(); // by wall
const fetching = new Set();
const volume = byId("volume");
let volumeTouchedAt = -Infinity;

export function showHall(state) {
  showWalls(state.stations.filter((each) => each.kind === "wall"));
  show(byId("bikes"), list(state.bikes.map(bikeRow), "No bike is connected."));
  if (performance.now() - volumeTouchedAt > 2000) volume.value = 100 * state.show.volume;
  byId("volume-text").textContent = `${volume.value}%`;
  const hours = Object.entries(DAYLIGHT).map(([name, hour]) =>
    choice(name, state.show.hour === hour, () => act("show", { hour })),
  );
  show(byId("daylight"), h(".choices", { role: "group", "aria-label": "Time of day" }, hours));
  show(byId("switches"), list(switches(state)));
}

function showWalls(walls) {
  const draw = () => show(byId("walls"), h(".stack", {}, walls.length ? walls.map(wallFigure) : note("This venue has no wall.")));
  draw();
  for (const wall of walls) if (wall.here && !fetching.has(wall.name)) fetchPicture(wall.name).then(draw);
}

async function fetchPicture(name) {
  fetching.add(name);
  const old = pictures.get(name);
  try {
    const answer = await request(`wall?name=${encodeURIComponent(name)}`);
    pictures.set(name, URL.createObjectURL(await answer.blob()));
  } catch {
    pictures.delete(name); // An old picture would pass for a wall that works.
  }
  fetching.delete(name);
  if (old) setTimeout(() => URL.revokeObjectURL(old), 5000);
}

function wallFigure(wall) {
  const picture = h("img", { src: pictures.get(wall.name), alt: `What ${wall.name} shows now` });
  return h(
    "figure",
    { "data-key": wall.name },
    h(".screen", {}, wall.here ? "No picture" : "On another machine", picture),
    h("figcaption.row", {}, h("h3.grow", {}, wall.name), wall.fps !== null && note(`${Math.round(wall.fps)} fps`)),
  );
}

function bikeRow(bike) {
  const badge = h("span.badge", { style: { background: bike.colour } }, bike.number || "?");
  const doing = { free: "Free", ended: "Showing its ride's summary" }[bike.stage] ?? `${bike.visitor}, ${bike.place}`;
  const trouble = bike.unheard && problem("It does not answer. Check its power and its cable.");
  const figures = h(".figure", {}, h("h3", {}, `${Math.round(bike.speed_kmh)} km/h`), note(`${Math.round(bike.power_w)} W`));
  const ask = [`End the ride of ${bike.visitor}?`, "The wall shows its summary, and the bike is free for the next visitor.", "End it"];
  const end = button("", "End", () => actIfConfirmed(ask, "end-ride", { id: bike.id }), { "aria-label": `End the ride on ${bike.name}` });
  return row(badge, bike.name, [doing, trouble], bike.stage === "riding" && [figures, end]);
}

function switches({ show: { hides_remote, hours }, opening, on_relay }) {
  const isOpen = hours === "open";
  const close = ["Close the hall?", "Rides finish, and then the walls and the sound rest.", "Close"];
  const hide = () => act("show", { hides_remote: !hides_remote });
  return [
    row(
      null,
      { open: "Open", closing: "Closing", closed: "Closed" }[hours] ?? hours,
      opening,
      isOpen
        ? button("", "Close now", () => actIfConfirmed(close, "hours", { open: false }))
        : button(".main", "Open now", () => act("hours", { open: true })),
    ),
    (on_relay || hides_remote) &&
      row(null, "Other venues", hides_remote ? "Hidden: nothing of them is seen or heard." : "Their riders are in the park.",
        choice(hides_remote ? "Show" : "Hide", hides_remote, hide)),
    row(null, "Next group", "Makes the park ready for new visitors.",
      button("", "Reset the park", () => actIfConfirmed(RESET, "reset", {}, "The park is reset."))),
  ].filter(Boolean);
}

volume.oninput = () => {
  volumeTouchedAt = performance.now();
  byId("volume-text").textContent = `${volume.value}%`;
};
volume.onchange = () => act("show", { volume: volume.value / 100 });
