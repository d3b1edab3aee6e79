// Letting tablets and phones in, withdrawing them, and the log.

import { button, byId, dialog, h, list, note, problem, row, show } from "./elements.js";
import { act, actIfConfirmed, read, readSeldom } from "./server.js";
import { roleName, t } from "./words.js";

const INVITATIONS = [
  ["tablet", "operator", t("An operator's tablet"), t("Poses and steers every character.")],
  ["tablet", "visitor", t("A visitor's tablet"), t("Poses only the characters set aside for visitors.")],
  ["phone", "operator", t("A colleague's phone"), t("Opens this console.")],
  ["phone", "technician", t("A technician's phone"), t("Also aligns projectors, withdraws access and reads the log.")],
];

export async function showAccess({ you }) {
  const isTechnician = you.role === "technician";
  const offered = INVITATIONS.filter(([, role]) => isTechnician || role !== "technician");
  show(byId("inviting"), list(offered.map(invitationRow)));
  if (!isTechnician) return;
  const words = encodeURIComponent(byId("log-search").value);
  const [{ tokens }, { entries }] = await Promise.all([read("tokens"), readSeldom(`log?find=${words}`)]);
  show(byId("tokens"), list(tokens.map(tokenRow), t("No tablet or phone has been added.")));
  const lines = entries.map(({ when, who, text }) => h("div", {}, note(`${when}, ${who}`), h("p", {}, text)));
  show(byId("log"), list(lines, t("The log has no such entry.")));
}

function invitationRow([device, role, title, text]) {
  async function invite() {
    const invitation = await act(`invite-${device}`, { role });
    if (!invitation) return;
    const box = byId("dialog");
    const expiry = setTimeout(() => box.close(), 1000 * invitation.lasts_s);
    await dialog(
      title,
      h("img", { src: invitation.picture, alt: t("A QR code") }),
      h("p.code", {}, invitation.code),
      note(t("Scan this or type the code. It works once, for {count} minutes.", { count: invitation.lasts_s / 60 })),
      problem(invitation.problem),
      h("button.main", {}, t("Done")),
    );
    clearTimeout(expiry);
  }
  return row(null, title, text, button("", t("QR code"), invite, { "aria-label": t("QR code for {name}", { name: title }) }));
}

function tokenRow({ id, name, role, since }) {
  const ask = [t("Withdraw {name}?", { name }), t("It is cut off within seconds, and needs a new code to come back."), t("Withdraw")];
  const withdraw = () => actIfConfirmed(ask, "withdraw", { id }, t("{name} is withdrawn.", { name }));
  const key = button("", t("Withdraw"), withdraw, { "aria-label": t("Withdraw {name}", { name }) });
  return h("div", { "data-key": id }, row(null, name, t("{role}, since {since}", { role: roleName(role), since }), key));
}
