// Building the page. Text only ever becomes text nodes, so no name can become markup.

import { t } from "./words.js";

const SVG_TAGS = new Set(["g", "circle", "text"]);
const LAMPS = { good: "✓", wary: "!", bad: "✕", off: "–" };

export const byId = (id) => document.getElementById(id);

export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name === "style") Object.assign(element.style, value);
    else if (name === "onclick") element.onclick = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

export function button(spec, text, onclick, attributes = {}) {
  return h(`button${spec}`, { type: "button", onclick, ...attributes }, text);
}

export const choice = (text, chosen, onclick) => button("", text, onclick, { "aria-pressed": chosen });
export const lamp = (state) => h(`span.lamp.${state}`, { "aria-hidden": true }, LAMPS[state]);
export const note = (text) => h("p.note", {}, text);
export const problem = (text) => text && h("p.problem", {}, text);
export const list = (rows, empty) => (rows.length ? h(".list", {}, rows) : note(empty));

export function row(before, title, lines, ...after) {
  const details = [lines].flat().map((line) => (line && typeof line === "string" ? note(line) : line));
  return h(".row", {}, before, h(".grow", {}, h("h3", {}, title), details), after);
}

// Changes what is there rather than replace it, so a tap or the focus survives each refresh.
export function show(parent, ...children) {
  const wanted = children.flat(2).filter(Boolean);
  wanted.forEach((fresh, number) => {
    const old = parent.childNodes[number];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) old.replaceWith(fresh);
    else if (old.nodeType === Node.TEXT_NODE) old.data === fresh.data || (old.data = fresh.data);
    else update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  show(old, [...fresh.childNodes]);
}

let toastTimer;
export function toast(text, isBad = false) {
  Object.assign(byId("toast"), { textContent: text, hidden: false, className: isBad ? "bad" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), isBad ? 8000 : 3000);
}

// Resolves to the value of the button that closed it.
export function dialog(title, ...children) {
  const box = byId("dialog");
  box.firstChild.replaceChildren(h("h2", {}, title), ...children.filter(Boolean));
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => resolve(box.returnValue)));
}

export async function confirmed(title, text, verb) {
  const buttons = h(".choices", {}, h("button", {}, t("Cancel")), h("button.urgent", { value: "yes" }, verb));
  return (await dialog(title, h("p", {}, text), buttons)) === "yes";
}
