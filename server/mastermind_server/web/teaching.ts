// Lists what the rest of the page may use of the second script. It is reached through net/teaching.ts.

export { askHint } from "./flows/hints";
export { answerEntry, openKind, openLink } from "./flows/puzzles";
export { openReview } from "./flows/review";
export { onDebriefKey, onPuzzleKey, onRetryKey, onReviewKey } from "./input/teaching";
export { puzzleScreen } from "./screens/puzzle";
export { worksheetScreen } from "./screens/worksheet";
export { debriefSheet } from "./sheets/debrief";
export { ladderSheet } from "./sheets/ladder";
export { retrySheet, reviewSheet } from "./sheets/review";
