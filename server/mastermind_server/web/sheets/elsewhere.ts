// Draws the two ways to another device: a private link for one game, and a file for all of them.

import { openFile, saveFile } from "../flows/file";
import { button } from "../parts/controls";
import { $, h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { shareCard } from "../parts/share";
import { type ElsewhereSheet, type FileSheet, update } from "../state";

export const elsewhereSheet = ({ share }: ElsewhereSheet) => [
  sheetHead("Go on elsewhere"),
  h("p", {}, "Keep this link to yourself: whoever opens it takes your place."),
  share && shareCard(share, null, "private-link"),
];

export const fileButton = () =>
  button({ id: "file", onclick: () => update({ sheet: { name: "file" } }) }, "Your games as a file");

function onchange({ target }: { target: HTMLInputElement }) {
  const file = target.files?.[0];
  if (file) openFile(file);
  target.value = ""; // so that the same file can be chosen again
}

export const fileSheet = ({ said, failed }: FileSheet) => [
  sheetHead("Games as a file"),
  h(
    "p",
    {},
    "This browser keeps everyone’s games and puzzles, for this address only. " +
      "To take them to a new device or address, save them here and open the file there.",
  ),
  h("p", { class: "soft" }, "Keep the file private. It holds the tokens that let anyone play your games."),
  h(
    "div",
    { class: "pair" },
    button({ onclick: saveFile }, "Save a file"),
    button({ onclick: () => $("chosen-file")?.click() }, "Open a file"),
  ),
  h("input", { id: "chosen-file", type: "file", hidden: true, onchange }),
  h("p", { id: "filed", role: "status", class: failed ? "bad" : "good" }, said),
];
