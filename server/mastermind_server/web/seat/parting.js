// Gives up a seat. The server is told however long that takes, while the player goes on to other things.

import { needsSeat } from "../model/game.js";
import { played } from "../model/history.js";
import { resultInFull } from "../model/results.js";
import { state, update } from "../state.js";
import { Link } from "./link.js";
import * as saved from "./saved.js";

/**
 * @import {Game, Race} from "../model/protocol.js"
 * @import {Seat} from "./saved.js"
 */

/** @type {Map<string, Link>} by token */
const partings = new Map();

/**
 * Stops saying goodbye for a seat that is taken again, or has been left.
 * @param {Seat} seat
 */
export function stopLeaving({ request: { token } }) {
  partings.get(token)?.close();
  partings.delete(token);
}

/** @param {Seat} seat @param {Link} [own] its link, if it has one @param {Game | Race} [latest] its last news */
export function giveUp(seat, own, latest) {
  const { request } = seat;
  // Someone who was waiting may have been paired since, and only `resume` can tell.
  const resume = () => new Link({ type: "resume", token: request.token }, () => {});
  if (!seat.seated) own?.close();
  const parting = (seat.seated && own) || resume();
  const pending = (type = "leave") => parting.unanswered.some((move) => move.type === type);
  let [asked, unfinished] = [false, false];
  const ask = () => {
    if (!pending()) parting.send({ type: "leave" });
    asked = true;
  };
  const finish = () => {
    stopLeaving(seat);
    if (request.type === "enter" && seat.progress) saved.saveSeat({ ...seat, leaving: false, out: "left" });
    else saved.forgetSeat(seat);
    update({ seats: saved.savedSeats() });
  };
  parting.receive = (news) => {
    if (news.type === "refused" || news.type === "taken") return finish();
    if (news.type === "race") return asked && !pending() ? finish() : ask();
    if ((news.type !== "state" && news.type !== "over") || news.race) return;
    if (news.phase === "over") update({ history: saved.saveGame(played(news, seat, Date.now())) });
    if (unfinished && news.match.over && state.screen.name === "home")
      update({ trouble: resultInFull(news) });
    unfinished = !news.match.over;
    return needsSeat(news) || pending("ready") ? ask() : finish();
  };
  partings.set(request.token, parting);
  saved.saveSeat({ ...seat, leaving: true, out: "left" });
  if (latest) parting.receive(latest);
}
