export const $ = (id) => document.getElementById(id);

// Strings become text nodes, so nothing that a player types is ever parsed as HTML.
export function el(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// Rewriting the same text would make a screen reader say it again.
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

export function confirmed(question, verb) {
  setText("question", question);
  setText("yes", verb);
  $("confirm").returnValue = "";
  $("confirm").showModal();
  return new Promise((resolve) => ($("confirm").onclose = () => resolve($("confirm").returnValue === "yes")));
}

// Storage can be switched off, and then a reload simply starts afresh.
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {}
}
