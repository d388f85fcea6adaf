// Goes where the page's address leads.

import { isDate, targetIn } from "../model/challenge";
import { invitationIn } from "../model/invitation";
import { withTeaching } from "../net/teaching";
import { ownPlace } from "../storage/seats";
import { takePlace, visit } from "./challenge";
import { openPrivateLink } from "./elsewhere";
import { goHome } from "./navigation";
import { follow, watch } from "./seating";
import { showWall } from "./wall";

const BAD_DATE = "That link’s date is cut short or changed. It should look like 2026-12-28.";

export function openAddress() {
  const query = new URLSearchParams(location.search);
  const room = query.get("room") ?? undefined;
  const game = query.get("watch");
  const target = targetIn(query);
  const invitation = invitationIn(query);
  const own = ownPlace();
  if (location.hash.startsWith("#se")) openPrivateLink(query, location.hash);
  else if (game) watch(game, room);
  else if (query.has("watch")) showWall(room);
  else if (query.has("puzzle")) withTeaching(({ openLink }) => openLink(query));
  else if (target?.date && !isDate(target.date)) goHome(BAD_DATE);
  else if (target) visit(target, { wall: query.has("screen") });
  else if (invitation) follow(invitation);
  else if (own) takePlace(own);
  else goHome();
}
