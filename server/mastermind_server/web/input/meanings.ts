// Says what a key means wherever it is pressed.

export const ONWARD_KEYS = [" ", "PageDown", "ArrowRight"]; // A presenter's clicker sends one of the last two.
export const BACK_KEYS = ["PageUp", "ArrowLeft"];

export function pressesControl({ target, key }: KeyboardEvent) {
  const onControl = target instanceof Element && target.closest("button, summary, a") !== null;
  return onControl && (key === "Enter" || key === " ");
}
