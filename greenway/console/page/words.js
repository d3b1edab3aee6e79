// The page's text in the venue's language. The English is the key, and `{name}` is filled in.

const { language, texts } = await fetch("words.json")
  .then((answer) => answer.json())
  .catch(() => ({}));
const catalogue = new Map(Object.entries(texts ?? {}));

export function t(text, values = {}) {
  return (catalogue.get(text) ?? text).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

// `date` is the venue's, whichever zone the phone is in.
export function dayName(date, style = { day: "numeric", month: "short" }) {
  return new Date(`${date}T12:00`).toLocaleDateString(language === "en" ? "en-GB" : language, style);
}

const ROLES = { operator: t("operator"), technician: t("technician"), visitor: t("visitor") };
export const roleName = (role) => ROLES[role] ?? role;

// Before any script has put a name on the page.
document.documentElement.lang = language ?? "en";
for (const element of document.body.querySelectorAll(":not([translate=no])")) {
  for (const name of ["aria-label", "placeholder"]) {
    if (element.hasAttribute(name)) element.setAttribute(name, t(element.getAttribute(name)));
  }
  for (const node of element.childNodes) {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) node.data = t(node.data.trim());
  }
}
