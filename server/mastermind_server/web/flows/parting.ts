// Gives up a seat. The server is told however long that takes, while the player goes on to other things.

import { isGame, needsSeat } from "../model/game";
import { played } from "../model/history";
import type { Game, Move, Race } from "../model/protocol";
import { resultInFull } from "../model/results";
import { Link } from "../net/link";
import { state, update } from "../state";
import { saveGame } from "../storage/games";
import { forgetSeat, type Seat, savedSeats, saveSeat } from "../storage/seats";

const linksByToken = new Map<string, Link>();

/** Stops saying goodbye for a seat that is taken again, or has been left. */
export function stopLeaving({ request: { token } }: Seat) {
  linksByToken.get(token)?.close();
  linksByToken.delete(token);
}

/** Someone who was waiting may have been paired since, and only `resume` can tell. */
function linkFor(seat: Seat, own: Link | null) {
  if (own && seat.seated) return own;
  own?.close();
  return new Link({ type: "resume", token: seat.request.token }, () => {});
}

function finish(seat: Seat) {
  stopLeaving(seat);
  const hasRaced = seat.request.type === "enter" && seat.progress;
  if (hasRaced) saveSeat({ ...seat, leaving: false, out: "left" });
  else forgetSeat(seat);
  update({ seats: savedSeats() });
}

/**
 * @param own the seat's link, if it has one
 * @param latest the last news on that link
 */
export function giveUp(seat: Seat, own: Link | null = null, latest?: Game | Race) {
  const link = linkFor(seat, own);
  const isPending = (type: Move["type"]) => link.unanswered.some((move) => move.type === type);
  let asked = false;
  let matchWasOn = false;

  function askToLeave() {
    if (!isPending("leave")) link.send({ type: "leave" });
    asked = true;
  }

  function onRace() {
    if (asked && !isPending("leave")) finish(seat);
    else askToLeave();
  }

  function onGame(game: Game) {
    if (game.phase === "over") update({ history: saveGame(played(game, seat, Date.now())) });
    if (matchWasOn && game.match.over && state.screen.name === "home")
      update({ trouble: resultInFull(game) });
    matchWasOn = !game.match.over;
    if (needsSeat(game) || isPending("ready")) askToLeave();
    else finish(seat);
  }

  link.receive = (news) => {
    if (news.type === "refused" || news.type === "taken") finish(seat);
    else if (news.type === "race") onRace();
    else if (isGame(news) && !news.race) onGame(news);
  };
  linksByToken.set(seat.request.token, link);
  saveSeat({ ...seat, leaving: true, out: "left" });
  if (latest) link.receive(latest);
}
