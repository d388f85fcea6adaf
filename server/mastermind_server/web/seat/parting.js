// Giving up a seat. The server is told however long that takes, while the player goes on to other things.

import { needsSeat } from "../model/game.js";
import { played } from "../model/history.js";
import { update } from "../state.js";
import { Link } from "./link.js";
import * as saved from "./saved.js";

/**
 * @import {Game, Race} from "../model/protocol.js"
 * @import {Seat} from "./saved.js"
 */

/** @type {Map<string, Link>} by token */
const partings = new Map();

/**
 * For a seat that is taken again, or has been left.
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
  let asked = false;
  const ask = () => {
    if (!pending()) parting.send({ type: "leave" });
    asked = true;
  };
  const finish = () => {
    stopLeaving(seat);
    saved.forgetSeat(seat);
  };
  parting.receive = (news) => {
    if (news.type === "refused" || news.type === "taken") return finish();
    if (news.type === "race") return asked && !pending() ? finish() : ask();
    if ((news.type !== "state" && news.type !== "over") || news.race) return;
    if (news.phase === "over") update({ history: saved.saveGame(played(news, seat, Date.now())) });
    return needsSeat(news) || pending("ready") ? ask() : finish();
  };
  partings.set(request.token, parting);
  saved.saveSeat({ ...seat, leaving: true });
  if (request.type === "enter" && request.playing) saved.remember("left", request);
  if (latest) parting.receive(latest);
}
