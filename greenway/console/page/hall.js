// The page that floor staff keep open: walls, bikes, sound, and the hall's switches.

import { button, byId, choice, h, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed, request } from "./server.js";
import { dayName, t } from "./words.js";

const DAYLIGHT = [[t("Auto"), -1], [t("Morning"), 8], [t("Noon"), 12], [t("Sunset"), 18], [t("Night"), 23]];
const RESET = [
  t("Reset the park?"),
  t("This ends every lock, pose and clip, the class's turn, open voice and any recording, and frees the cameras and the time of day. Rides go on."),
  t("Reset"),
];
const pictures = new Map(); // by `keyOf` their wall
const fetching = new Set();
const volume = byId("volume");
let volumeTouchedAt = -Infinity;

// Only a wall on another machine has an id, and it may have the name of one here.
const keyOf = ({ name, id }) => String(new URLSearchParams({ name, id }));

export function showHall(state) {
  showWalls(state.stations.filter((each) => each.kind === "wall"));
  show(byId("bikes"), list(state.bikes.map(bikeRow), t("No bike is connected.")));
  if (performance.now() - volumeTouchedAt > 2000) volume.value = 100 * state.show.volume;
  byId("volume-text").textContent = `${volume.value}%`;
  const hours = DAYLIGHT.map(([name, hour]) =>
    choice(name, state.show.hour === hour, () => act("show", { hour })),
  );
  show(byId("daylight"), h(".choices", { role: "group", "aria-label": t("Time of day") }, hours));
  show(byId("switches"), list(switches(state)));
}

function showWalls(walls) {
  const draw = () => show(byId("walls"), h(".stack", {}, walls.length ? walls.map(wallFigure) : note(t("This venue has no wall."))));
  draw();
  for (const key of walls.map(keyOf)) if (!fetching.has(key)) fetchPicture(key).then(draw);
}

async function fetchPicture(key) {
  fetching.add(key);
  const old = pictures.get(key);
  try {
    const answer = await request(`wall?${key}`);
    pictures.set(key, URL.createObjectURL(await answer.blob()));
  } catch {
    pictures.delete(key); // An old picture would pass for a wall that works.
  }
  fetching.delete(key);
  if (old) setTimeout(() => URL.revokeObjectURL(old), 5000);
}

function wallFigure(wall) {
  const picture = h("img", { src: pictures.get(keyOf(wall)), alt: t("What {name} shows now", wall) });
  const remark = wall.here ? wall.fps !== null && `${Math.round(wall.fps)} fps` : t("On another machine");
  return h(
    "figure",
    { "data-key": keyOf(wall) },
    h(".screen", {}, t("No picture"), picture),
    h("figcaption.row", {}, h("h3.grow", {}, wall.name), remark && note(remark)),
  );
}

function bikeRow(bike) {
  const badge = h("span.badge", { style: { background: bike.colour } }, bike.number || "?");
  const doing = { free: t("Free"), ended: t("Showing its ride's summary") }[bike.stage] ?? `${bike.visitor}, ${bike.place}`;
  const trouble = bike.unheard && problem(t("It does not answer. Check its power and its cable."));
  const figures = h(".figure", {}, h("h3", {}, `${Math.round(bike.speed_kmh)} km/h`), note(`${Math.round(bike.power_w)} W`));
  const ask = [t("End the ride of {visitor}?", bike), t("The wall shows its summary, and the bike is free for the next visitor."), t("End it")];
  const end = button("", t("End"), () => actIfConfirmed(ask, "end-ride", { id: bike.id }), { "aria-label": t("End the ride on {name}", bike) });
  return row(badge, bike.name, [doing, trouble], bike.stage === "riding" && [figures, end]);
}

function nextChange(change, today) {
  if (!change) return t("It stays so until staff change it.");
  if (change.date === today) return change.closes ? t("It closes today at {time}.", change) : t("It opens today at {time}.", change);
  const when = { ...change, day: dayName(change.date, { weekday: "long", day: "numeric", month: "long" }) };
  return change.closes ? t("It closes on {day} at {time}.", when) : t("It opens on {day} at {time}.", when);
}

function switches({ show: { hides_remote, hours }, next_change, days, on_relay }) {
  const isOpen = hours === "open";
  const close = [t("Close the hall?"), t("Rides finish, and then the walls and the sound rest."), t("Close")];
  const hide = () => act("show", { hides_remote: !hides_remote });
  return [
    row(
      null,
      { open: t("Open"), closing: t("Closing"), closed: t("Closed") }[hours] ?? hours,
      nextChange(next_change, days.at(-1).date),
      isOpen
        ? button("", t("Close now"), () => actIfConfirmed(close, "hours", { open: false }))
        : button(".main", t("Open now"), () => act("hours", { open: true })),
    ),
    (on_relay || hides_remote) &&
      row(null, t("Other venues"), hides_remote ? t("Hidden: nothing of them is seen or heard.") : t("Their riders are in the park."),
        choice(hides_remote ? t("Show") : t("Hide"), hides_remote, hide)),
    row(null, t("Next group"), t("Makes the park ready for new visitors."),
      button("", t("Reset the park"), () => actIfConfirmed(RESET, "reset", {}, t("The park is reset.")))),
  ].filter(Boolean);
}

volume.oninput = () => {
  volumeTouchedAt = performance.now();
  byId("volume-text").textContent = `${volume.value}%`;
};
volume.onchange = () => act("show", { volume: volume.value / 100 });
