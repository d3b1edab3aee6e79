// Who is where, who holds which lock, and the other venues.

import { button, byId, choice, h, lamp, list, problem, row, show } from "./elements.js";
import { act, actIfConfirmed, read } from "./server.js";
import { t } from "./words.js";

const MARGIN_M = 70;
const HALF_LETTER_PX = 3.3;
let sheet;
let isWhole = false;
let last;

export async function showMap(state) {
  last = state;
  show(byId("locks"), list(state.locks.map(lockRow), t("Nobody is holding a character.")));
  const alone = state.on_relay ? t("No other venue has been heard.") : t("This venue is on no relay.");
  show(byId("venues"), problem(state.relay_problem), list(state.venues.map(venueRow), alone));
  if (sheet?.park !== state.park) {
    sheet = await read("map", 60000);
    const [corner, side] = [-sheet.side_m / 2, sheet.side_m];
    const placed = { href: sheet.picture, x: corner, y: corner, width: side, height: side };
    for (const [name, value] of Object.entries(placed)) byId("map-sheet").setAttribute(name, value);
  }
  if (sheet) draw(state);
}

function draw({ marks }) {
  const [left, top, side] = frame([...sheet.tour, ...marks.filter((each) => each.kind === "bike")]);
  const map = byId("chart");
  map.setAttribute("viewBox", `${left} ${top} ${side} ${side}`);
  const scale = side / Math.min(map.clientWidth, map.clientHeight);
  const at = ({ x, z }, ...children) => h("g", { transform: `translate(${x} ${z}) scale(${scale})` }, children);
  const inside = (place) => {
    const half = HALF_LETTER_PX * place.title.length * scale;
    return { ...place, x: Math.min(Math.max(place.x, left + half), left + side - half) };
  };
  const inView = sheet.places.filter(({ x }) => left < x && x < left + side);
  const labels = apart(inView.map(inside), scale).map((place) => at(place, h("text", { y: 22 }, place.title)));
  show(byId("map-marks"), labels, marks.map((each) => at(each, mark(each))));
}

function frame(points) {
  if (isWhole || !points.length) return [-sheet.side_m / 2, -sheet.side_m / 2, sheet.side_m];
  const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const side = Math.max(right - left, bottom - top) + 2 * MARGIN_M;
  return [(left + right - side) / 2, (top + bottom - side) / 2, side];
}

// Those whose titles do not overlap an earlier one's.
function apart(places, scale) {
  const kept = [];
  const overlap = (a, b) =>
    Math.abs(a.z - b.z) < 14 * scale && Math.abs(a.x - b.x) < HALF_LETTER_PX * (a.title.length + b.title.length) * scale;
  for (const place of places) if (!kept.some((other) => overlap(place, other))) kept.push(place);
  return kept;
}

function mark({ kind, colour, label }) {
  if (kind === "character") return h("circle", { r: 3, fill: "#1c2f3a", stroke: "white" });
  if (kind === "guest") return h("circle", { r: 6, fill: "white", stroke: colour, "stroke-width": 3 });
  return [h("circle", { r: 11, fill: colour, stroke: "white", "stroke-width": 2 }), h("text.number", { y: 5 }, label)];
}

function lockRow(lock) {
  const ask = [t("Take {figure} from {holder}?", lock), t("The pose stays as it is, and anyone can then take hold."), t("Release")];
  return row(
    h("span.lamp", { style: { background: lock.colour } }),
    t("{holder} holds {figure}", lock),
    lock.words,
    button("", t("Release"), () => actIfConfirmed(ask, "release", { id: lock.id, parts: lock.parts })),
  );
}

function venueRow(venue) {
  const news = [t("{riders} riding, {time} there", venue), venue.leads && t("leads the park")];
  const facts = venue.open ? news.filter(Boolean).join(", ") : t("Closed");
  const block = [t("Block {title}?", venue), t("Nothing of it is seen or heard here until it is unblocked."), t("Block")];
  return row(
    lamp(venue.problem ? "bad" : venue.open && !venue.blocked ? "good" : "off"),
    venue.title,
    [venue.blocked ? t("Blocked") : facts, problem(venue.problem)],
    !venue.blocked && choice(venue.muted ? t("Unmute") : t("Mute"), venue.muted, () => act("mute", { venue: venue.name, muted: !venue.muted })),
    venue.blocked
      ? button("", t("Unblock"), () => act("block", { venue: venue.name, blocked: false }))
      : button("", t("Block"), () => actIfConfirmed(block, "block", { venue: venue.name, blocked: true })),
  );
}

byId("zoom").onclick = () => {
  isWhole = !isWhole;
  byId("zoom").textContent = isWhole ? t("The tour") : t("Whole park");
  if (sheet) draw(last);
};
