// Gives up a seat. The server is told however long that takes, while the player goes on to other things.

import { needsSeat } from "../model/game";
import type { Move, Race } from "../model/protocol";
import { resultInFull } from "../model/results";
import type { Games } from "../model/twins";
import { type GamesNews, Link, type News } from "../net/link";
import { state, update } from "../state";
import { asPerson, currentPerson } from "../storage/browser";
import { savedGames } from "../storage/games";
import { forgetSeat, type Seat, savedSeats, saveSeat } from "../storage/seats";
import { recordGames } from "./keeping";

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
export function giveUp(seat: Seat, own: Link | null = null, latest: GamesNews | Race | null = null) {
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

  function onGames(games: Games) {
    const { game } = games;
    recordGames(games, seat, Date.now());
    if (matchWasOn && game.match.over && state.screen.name === "home")
      update({ trouble: resultInFull(games) });
    matchWasOn = !game.match.over;
    if (needsSeat(game) || isPending("ready")) return askToLeave();
    link.waveGoodbye(); // so that nobody waits for a rematch
    finish(seat);
  }

  function hear(news: News) {
    if (news.type === "refused" || news.type === "taken") finish(seat);
    else if (news.type === "race") onRace();
    else if (news.type === "games" && !news.game.race) onGames(news);
  }

  // The device may have been handed to someone else before the server answers.
  const owner = currentPerson();
  link.receive = (news) => {
    asPerson(owner, () => hear(news));
    if (owner !== currentPerson()) update({ history: savedGames(), seats: savedSeats() });
  };
  linksByToken.set(seat.request.token, link);
  saveSeat({ ...seat, leaving: true, out: "left" });
  if (latest) link.receive(latest);
}
