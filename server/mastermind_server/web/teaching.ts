// Lists what the rest of the page may use of the second script. It is reached through net/teaching.ts.

export { askHint } from "./flows/hints";
export { answerEntry, openKind, openLink } from "./flows/puzzles";
export { openReview } from "./flows/review";
export { onDebriefKey, onPuzzleKey, onRetryKey, onReviewKey } from "./input/teaching";
export { practice } from "./parts/practice";
export { reason } from "./parts/reason";
export { certificateScreen } from "./screens/certificate";
export { puzzleScreen } from "./screens/puzzle";
export { worksheetScreen } from "./screens/worksheet";
export { debriefSheet } from "./sheets/debrief";
export { ladderSheet } from "./sheets/ladder";
export { puzzleHelpSheet } from "./sheets/puzzle_help";
export { retrySheet, reviewSheet } from "./sheets/review";
