// Visits per day, and deleting what is stored of one.

import { button, byId, h, list, note, row, show, toast } from "./elements.js";
import { actIfConfirmed, readSeldom, request } from "./server.js";
import { dayName, t } from "./words.js";

export async function showVisits({ days }) {
  const total = (count) => days.slice(-count).reduce((sum, day) => sum + day.visits, 0);
  const totals = [[t("Today"), 1], ...[7, days.length].map((count) => [t("{count} days", { count }), count])];
  const most = Math.max(...days.map((day) => day.visits));
  const bars = days.map(({ date, visits }) =>
    h("div", { title: `${dayName(date)}: ${visits}`, style: { height: `${(100 * visits) / (most || 1)}%` } }),
  );
  show(byId("days"), h(".stack", {},
    h(".totals", {}, totals.map(([name, count]) => h("p", {}, h("b", {}, total(count)), name))),
    h(".bars", { role: "img", "aria-label": t("Visits on each of the last {count} days", { count: days.length }) }, bars),
    h(".row", {}, h("p.note.grow", {}, dayName(days[0].date)), h("p.note.grow", {}, t("Busiest day: {most}", { most })), note(t("Today"))),
  ));
  await showRecent();
}

async function showRecent() {
  const words = byId("visit-search").value;
  const { visits } = await readSeldom(`visits?find=${encodeURIComponent(words)}`);
  show(byId("recent"), list(visits.map(visitRow), words ? t("No stored visit matches.") : t("Nothing is stored about any visit.")));
}

function visitRow(visit) {
  const ask = [t("Delete the visit of {name}?", visit), t("Its ride, scores and recordings are deleted for good. Earlier backups may still hold them."), t("Delete")];
  const erase = () => actIfConfirmed(ask, "erase", { visit: visit.id }, t("The visit is deleted."));
  return h("div", { "data-key": visit.id },
    row(null, visit.name, [[visit.when, visit.bike].filter(Boolean).join(", "), t("Stored: {holds}", visit)], button("", t("Delete"), erase, { "aria-label": t("Delete {name}", visit) })),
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
