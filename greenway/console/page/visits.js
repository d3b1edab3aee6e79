// Visits per day, and deleting what is stored of one.

import { button, byId, h, list, note, row, show, toast } from "./elements.js";
import { actIfConfirmed, readSeldom, request } from "./server.js";

const dayName = (date) => new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

export async function showVisits({ days }) {
  const total = (count) => days.slice(-count).reduce((sum, day) => sum + day.visits, 0);
  const totals = [["Today", 1], ["7 days", 7], [`${days.length} days`, days.length]];
  const most = Math.max(...days.map((day) => day.visits));
  const bars = days.map(({ date, visits }) =>
    h("div", { title: `${dayName(date)}: ${visits}`, style: { height: `${(100 * visits) / (most || 1)}%` } }),
  );
  show(byId("days"), h(".stack", {},
    h(".totals", {}, totals.map(([name, count]) => h("p", {}, h("b", {}, total(count)), name))),
    h(".bars", { role: "img", "aria-label": `Visits on each of the last ${days.length} days` }, bars),
    h(".row", {}, h("p.note.grow", {}, dayName(days[0].date)), h("p.note.grow", {}, `Busiest day: ${most}`), note("Today")),
  ));
  await showRecent();
}

async function showRecent() {
  const words = byId("visit-search").value;
  const { visits } = await readSeldom(`visits?find=${encodeURIComponent(words)}`);
  show(byId("recent"), list(visits.map(visitRow), words ? "No stored visit matches." : "Nothing is stored about any visit."));
}

function visitRow(visit) {
  const ask = [`Delete the visit of ${visit.name}?`, "Its ride, scores and recordings are deleted for good. Earlier backups may still hold them.", "Delete"];
  const erase = () => actIfConfirmed(ask, "erase", { visit: visit.id }, "The visit is deleted.");
  return h("div", { "data-key": visit.id },
    row(null, visit.name, [[visit.when, visit.bike].filter(Boolean).join(", "), `Stored: ${visit.holds}`], button("", "Delete", erase, { "aria-label": `Delete ${visit.name}` })),
  );
}

byId("csv").onclick = async () => {
  try {
    const href = URL.createObjectURL(await (await request("visits.csv")).blob());
    h("a", { href, download: "greenway-visits.csv" }).click();
  } catch (error) {
    toast(error.message, true);
  }
};
