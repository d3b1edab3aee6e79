// Letting tablets and phones in, withdrawing them, and the log.

import { button, byId, dialog, duration, h, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed, read, readSeldom } from "./server.js";

const INVITATIONS = [
  ["tablet", "operator", "An operator's tablet", "Poses and steers every character."],
  ["tablet", "visitor", "A visitor's tablet", "Poses only the characters set aside for visitors."],
  ["phone", "operator", "A colleague's phone", "Opens this console."],
  ["phone", "technician", "A technician's phone", "Also aligns projectors, withdraws access and reads the log."],
];

export async function showAccess({ you }) {
  const isTechnician = you.role === "technician";
  const offered = INVITATIONS.filter(([, role]) => isTechnician || role !== "technician");
  show(byId("inviting"), list(offered.map(invitationRow)));
  if (!isTechnician) return;
  const words = encodeURIComponent(byId("log-search").value);
  const [{ tokens }, { entries }] = await Promise.all([read("tokens"), readSeldom(`log?find=${words}`)]);
  show(byId("tokens"), list(tokens.map(tokenRow), "No tablet or phone has been added."));
  const lines = entries.map(({ when, who, text }) => h("div", {}, note(`${when}, ${who}`), h("p", {}, text)));
  show(byId("log"), list(lines, "The log has no such entry."));
}

function invitationRow([device, role, title, text]) {
  async function invite() {
    const invitation = await act(`invite-${device}`, { role });
    if (!invitation) return;
    const box = byId("dialog");
    const expiry = setTimeout(() => box.close(), 1000 * invitation.lasts_s);
    await dialog(
      title,
      h("img", { src: invitation.picture, alt: "A QR code" }),
      h("p.code", {}, invitation.code),
      note(`Scan this or type the code. It works once, for ${duration(invitation.lasts_s)}.`),
      problem(invitation.problem),
      h("button.main", {}, "Done"),
    );
    clearTimeout(expiry);
  }
  return row(null, title, text, button("", "QR code", invite, { "aria-label": `QR code for ${title}` }));
}

function tokenRow({ id, name, role, since }) {
  const ask = [`Withdraw ${name}?`, "It is cut off within seconds, and needs a new code to come back.", "Withdraw"];
  const withdraw = () => actIfConfirmed(ask, "withdraw", { id }, `${name} is withdrawn.`);
  return h("div", { "data-key": id }, row(null, name, `${role}, since ${since}`, button("", "Withdraw", withdraw, { "aria-label": `Withdraw ${name}` })));
}
