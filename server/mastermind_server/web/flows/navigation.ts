// Moves this tab from screen to screen, and holds the one link that the present screen listens to.

import type { Invitation } from "../model/invitation";
import type { Greeting, Lobby, Move } from "../model/protocol";
import { sentence } from "../model/words";
import { Link, type News } from "../net/link";
import { type Screen, state, update } from "../state";
import { probeStorage } from "../storage/browser";
import { type Place, savedSeats, saveOwnPlace } from "../storage/seats";
import { keepProgress } from "./keeping";
import { catchUpOnTries } from "./tries";
import { noteConnection, stayAwake } from "./upkeep";

const LOOK_EVERY = 1500;
const MOST_TOKENS = 20; // that the server takes in one request

let link: Link | null = null;
let departure = new AbortController();

interface Destination {
  place?: Place;
  link?: Link;
  trouble?: string;
}

/** Leaves all of the last screen behind. */
export function go(screen: Screen, { place, link: next, trouble = "" }: Destination = {}) {
  link?.close();
  link = next ?? null;
  departure.abort();
  departure = new AbortController();
  saveOwnPlace(place ?? null);
  update({
    screen,
    place: place ?? null,
    seats: savedSeats(),
    naming: !state.name.trim(),
    renaming: undefined,
    trouble,
    sheet: null,
    lobby: null,
    race: null,
    roundEnds: undefined,
    debrief: null,
    share: null,
    unanswered: [],
    offline: false,
    announcement: "",
  });
  stayAwake();
}

export const onDeparture = (tidy: () => void) => departure.signal.addEventListener("abort", tidy);

/** Hands the link over, so that it stays open after this screen has gone. */
export function releaseLink() {
  const released = link;
  link = null;
  return released;
}

export const currentLink = () => link;

export const unansweredMoves = () => link?.unanswered ?? [];

export function send(move: Move) {
  link?.send(move);
  update({ unanswered: unansweredMoves() });
  keepProgress();
}

/** Once a link has been followed, a reload must not follow it again. But a projector stays as it is. */
export function setQuery(query = "") {
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}

export function goHome(trouble = "", invitation: Invitation | null = null) {
  if (!invitation) setQuery();
  if (state.savingFails) probeStorage();
  let today: string | undefined | null = null; // null until the server has answered
  const noteDay = ({ daily }: Lobby) => {
    if (daily?.date !== today) catchUpOnTries(daily?.date);
    today = daily?.date;
  };
  go({ name: "home", invitation }, { link: lobbyLink(invitation?.room, noteDay), trouble });
}

/** Keeps up with who is waiting and playing in a room. */
export function lobbyLink(room: string | undefined, onLobby?: (lobby: Lobby) => void) {
  const question = (): Greeting => {
    const waits = state.seats.filter(({ seated }) => !seated).slice(0, MOST_TOKENS);
    return { type: "list", room, tokens: waits.map(({ request }) => request.token) };
  };
  const receive = (news: News) => {
    noteConnection(news.type !== "dropped");
    if (news.type === "lobby") {
      update({ lobby: news });
      onLobby?.(news);
    } else if (news.type === "refused" && room === undefined) update({ trouble: sentence(news.message) });
    else if (news.type === "refused") goHome(sentence(news.message));
  };
  return new Link(question, receive, LOOK_EVERY);
}
