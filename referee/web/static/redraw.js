// Puts new contents in place of the old, and keeps every element that is still there, so that focus, caret and
// half-typed text survive. An element is known by its id, or else by its tag and its place among those with none.

const USERS_OWN = new Set(["open", "checked", "selected"]);

export function redraw(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(parent, template.content);
}

function matchChildren(old, fresh) {
  const unmatched = [...old.childNodes].filter((node) => !isLocal(node));
  const pairs = [...fresh.childNodes].map((wanted) => {
    const place = unmatched.findIndex((node) => isSame(node, wanted));
    return [place < 0 ? null : unmatched.splice(place, 1)[0], wanted];
  });
  unmatched.forEach((node) => node.remove());
  let next = old.firstChild;
  for (const [kept, wanted] of pairs) {
    while (next && isLocal(next)) next = next.nextSibling;
    if (kept?.contains(document.activeElement)) next = kept; // Moving it would take its focus away.
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? wanted, next);
    if (kept) match(kept, wanted);
  }
}

function match(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !USERS_OWN.has(name) && !isSetHere(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !USERS_OWN.has(name) && !isSetHere(old, name)) old.setAttribute(name, value);
  }
  if (!old.matches("textarea, [data-local-text]")) matchChildren(old, fresh);
}

function isSame(old, fresh) {
  return old.nodeName === fresh.nodeName && old.getAttribute?.("id") === fresh.getAttribute?.("id");
}

function isLocal(node) {
  return node.hasAttribute?.("data-local");
}

function isSetHere(element, name) {
  return (name === "hidden" && element.matches("[data-for]")) || (name === "aria-pressed" && element.matches("[data-pick]"));
}
