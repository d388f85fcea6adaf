/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const dialog = /** @type {HTMLDialogElement} */ ($("confirm"));

// Strings become text nodes, so nothing that a player types is ever parsed as HTML.
/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function el(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// Rewriting the same text would make a screen reader say it again.
/** @param {string} id @param {string} text */
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** @param {string} question @param {string} verb @returns {Promise<boolean>} */
export function confirmed(question, verb) {
  setText("question", question);
  setText("yes", verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Storage can be switched off, and then a reload simply starts afresh.
/** @param {"localStorage" | "sessionStorage"} area @param {string} key */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} area @param {string} key @param {unknown} value */
export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {}
}
