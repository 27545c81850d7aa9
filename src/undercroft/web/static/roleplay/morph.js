// Brings part of the page into line with new HTML by changing only what differs, so that the caret, an open
// select, a fold and a selection all outlast somebody else's move.

/** @type {WeakMap<Element, Element>} For a select that was in use: what it is to become. */
const putOff = new WeakMap();

/** @param {any} node */
const keyOf = (node) => `${node.nodeName} ${node.dataset?.keep ?? node.dataset?.draft ?? node.id ?? ""}`;

/** @param {Element} region @param {string} html */
export function morph(region, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(region, fresh.content);
}

/** @param {Element} parent @param {ParentNode} fresh */
function morphChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.get(keyOf(node))?.push(node) ?? spare.set(keyOf(node), [node]);
  const pairs = [...fresh.childNodes].map((node) => ({ node, old: spare.get(keyOf(node))?.shift() }));
  [...spare.values()].flat().forEach((node) => node.remove());

  let next = parent.firstChild;
  for (const { node, old } of pairs) {
    // To move a node is to take the focus from it, so the others are moved round it.
    if (old && (old === next || old.contains(document.activeElement))) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old) morphNode(old, node);
  }
}

/** @param {any} old @param {any} fresh */
function morphNode(old, fresh) {
  if (old.isEqualNode(fresh)) return void putOff.delete(old);
  if (!(old instanceof Element)) return void (old.nodeValue = fresh.nodeValue);
  if (old === document.activeElement && old.matches("select")) return void putOff.set(old, fresh);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  morphChildren(old, fresh);
}

addEventListener("focusout", ({ target }) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  const fresh = putOff.get(select);
  if (!fresh) return;
  putOff.delete(select);
  const picked = select.value;
  morphChildren(select, fresh);
  if ([...select.options].some((option) => option.value === picked)) select.value = picked;
});
