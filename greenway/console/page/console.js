// Signing in, the pages, and the refresh that keeps them true.

import { showAccess } from "./access.js";
import { byId, h, lamp, show } from "./elements.js";
import { showHall } from "./hall.js";
import { showMap } from "./map.js";
import { act, events, read, request, token } from "./server.js";
import { showStations } from "./stations.js";
import { showVisits } from "./visits.js";
import { roleName, t } from "./words.js";

const PAGES = { hall: showHall, map: showMap, stations: showStations, visits: showVisits, access: showAccess };
const EVERY_MS = 1000;
const form = byId("sign-in");
let timer;
let asked = 0;

const currentPage = () => Object.keys(PAGES).find((name) => location.hash === `#${name}`) ?? "hall";

async function refresh() {
  clearTimeout(timer);
  const number = ++asked;
  const page = currentPage();
  form.hidden = Boolean(token.get());
  byId("console").hidden = byId("calm").hidden = !token.get();
  if (!token.get()) byId("who").textContent = "";
  if (!token.get() || document.hidden) return;
  for (const each of document.querySelectorAll(".page")) each.hidden = each.dataset.page !== page;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${page}` ? "page" : null;
  try {
    const state = await read("state", 4000);
    if (number !== asked) return;
    showHeader(state);
    await PAGES[page](state);
  } catch (error) {
    showVerdicts([{ state: "bad", text: error.message }]);
  }
  if (number === asked) timer = setTimeout(refresh, EVERY_MS);
}

function showHeader({ you, show: { calm }, verdicts }) {
  document.body.classList.toggle("technician", you.role === "technician");
  byId("who").textContent = `${you.name}, ${roleName(you.role)}`;
  showCalm(calm);
  showVerdicts(verdicts);
}

function showCalm(calm) {
  Object.assign(byId("calm"), {
    textContent: calm ? t("Resume") : t("Calm the hall"),
    ariaPressed: calm,
    onclick: () => act("show", { calm: !calm }),
  });
}

function showVerdicts(verdicts) {
  const rows = verdicts.map(({ state, text }) => h(`.verdict.row.${state}`, {}, lamp(state), h("p", {}, text)));
  show(byId("verdict"), h(".stack", {}, rows));
}

// A code comes after the #, which a browser sends to no server, and must not stay in its history.
function arrive() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    history.replaceState(null, "", location.pathname);
    token.forget();
    form.elements.code.value = code;
  }
  refresh();
  if (code) form.elements.name.focus();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    const answer = await request("sign-in", Object.fromEntries(new FormData(form)));
    token.set((await answer.json()).token);
    byId("sign-in-problem").textContent = form.elements.code.value = "";
    refresh();
  } catch (error) {
    byId("sign-in-problem").textContent = error.message;
  }
};

byId("sign-out").onclick = async () => {
  await act("sign-out");
  token.forget();
  refresh();
};

events.addEventListener("acted", refresh);
events.addEventListener("refused", () => {
  byId("sign-in-problem").textContent = t("This browser's access was withdrawn.");
  refresh();
});
document.addEventListener("visibilitychange", refresh);
addEventListener("hashchange", arrive);
showCalm(false);
arrive();
