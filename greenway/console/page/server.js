// Requests to the console. The token goes in a header, so no other site's page can act with it.

import { confirmed, toast } from "./elements.js";
import { t } from "./words.js";

const KEY = "greenway-token";
const PATIENCE_MS = 15000;
const SELDOM_MS = 10000;
const remembered = new Map();

export const events = new EventTarget();
export const token = {
  get: () => localStorage.getItem(KEY),
  set: (value) => localStorage.setItem(KEY, value),
  forget: () => localStorage.removeItem(KEY),
};

export async function request(path, body, patienceMs = PATIENCE_MS) {
  let response;
  try {
    response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: token.get() ? { Authorization: `Bearer ${token.get()}` } : {},
      signal: AbortSignal.timeout(patienceMs),
    });
  } catch {
    throw new Error(t("The park's computer does not answer. Check that it is on, and this phone's Wi-Fi."));
  }
  if (response.status === 401 && token.get()) {
    token.forget();
    events.dispatchEvent(new Event("refused"));
  }
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? response.statusText);
  return response;
}

export const read = async (path, patienceMs) => (await request(path, undefined, patienceMs)).json();

// For what is costly to gather: it is read again after an action, or after a while.
export function readSeldom(path) {
  if (!(performance.now() - remembered.get(path)?.at < SELDOM_MS)) {
    if (remembered.size > 20) remembered.clear();
    remembered.set(path, { at: performance.now(), answer: read(path) });
  }
  return remembered.get(path).answer;
}

// Gives the answer, or nothing once it has shown what went wrong.
export async function act(action, values = {}, done = "") {
  try {
    const answer = await (await request(action, values)).json();
    if (done) toast(done);
    remembered.clear();
    events.dispatchEvent(new Event("acted"));
    return answer;
  } catch (error) {
    toast(error.message, true);
  }
}

export async function actIfConfirmed([title, text, verb], ...rest) {
  if (await confirmed(title, text, verb)) return act(...rest);
}
