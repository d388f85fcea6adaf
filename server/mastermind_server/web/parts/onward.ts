// Draws the buttons that lead on from a finished game.

import { prepareChallenge } from "../flows/opening";
import type { Rules } from "../model/protocol";
import { canCoach } from "../net/coach";
import { withTeaching } from "../net/teaching";
import type { ReviewedGame, Sheet } from "../state";
import { button } from "./controls";
import { h } from "./dom";

/**
 * A review could give away a secret that is still hidden, so it waits until that is shown.
 * @param back the sheet that the button is on
 */
export function reviewButton(game: ReviewedGame, back?: Sheet, label = "Review") {
  if (!game.secret || game.rows.length === 0 || !canCoach(game.rules)) return null;
  const onclick = () => withTeaching(({ openReview }) => openReview(game, back));
  return button({ class: "review-button", onclick }, h("span", {}, label));
}

export const friendButton = (after: { rules: Rules }) =>
  button({ id: "friend", onclick: () => prepareChallenge(after) }, "Challenge a friend");
