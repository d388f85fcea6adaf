// Holds one connection to this page's server. It reconnects, greets again and resends what was unanswered.
//
// Silence alone proves nothing, since a hidden tab's timers may run only once a minute.
// The socket is given up only when something that was sent has had no answer.

import { isGame } from "../model/game";
import type { Game, Greeting, Move, Refusal, Reply, Standings } from "../model/protocol";
import { answers, FINAL, isWorthRetrying } from "../model/resend";
import { facing, type Games } from "../model/twins";

/** The server has turned this connection's greeting down, so the link has ended. */
export type Refused = Omit<Refusal, "type"> & { type: "refused" };

/** Head to head, the server sends both games one after the other, and they are passed on together. */
export type GamesNews = { type: "games" } & Games;

export type News = Exclude<Reply, Game> | GamesNews | Refused | { type: "dropped" } | { type: "taken" };

const GREETING_ID = 0;
const TAKEN_OVER = 4001;
const PATIENCE = 3000; // longer after each failure, so that a slow network still gets through
const RETRY_AFTER = 1000;

export class Link {
  /** Only the first is in flight, so that moves keep their order. */
  unanswered: (Move & { id: number })[] = [];
  #greeting: Greeting | (() => Greeting);
  #socket: WebSocket | null = null;
  #firstTwin?: Game; // held until the other arrives
  #caughtUp = false; // whether the greeting has been answered, so that moves can follow it
  #probeAfter: number; // milliseconds of silence, after which the greeting is sent again
  #failures = 0;
  #lastId = GREETING_ID;
  receive: (news: News) => void;
  #timers = { connect: 0, answer: 0, probe: 0, retry: 0 };
  #listening = new AbortController();

  constructor(greeting: Greeting | (() => Greeting), receive: (news: News) => void, probeAfter = 8000) {
    this.#greeting = greeting;
    this.#probeAfter = probeAfter;
    this.receive = receive;
    document.addEventListener("visibilitychange", () => this.#wake(), this.#listening);
    window.addEventListener("online", () => this.#wake(), this.#listening);
    this.#connect();
  }

  send(move: Move) {
    this.#lastId += 1;
    this.unanswered = [...this.unanswered, { ...move, id: this.#lastId }];
    if (this.unanswered.length === 1) this.#sendNext();
  }

  /** Asks for something else on the same connection. */
  greetWith(greeting: Greeting) {
    this.#greeting = greeting;
    this.#greet();
  }

  /** Sends the greeting again now, for one that depends on the last answer. */
  askAgain() {
    this.#greet();
  }

  /** Says `leave` once, with no time to wait for an answer. */
  waveGoodbye() {
    this.#write({ type: "leave" });
  }

  close() {
    this.#listening.abort();
    this.#hangUp();
  }

  // A socket that slept with the phone may look open and be dead.
  #wake() {
    if (document.hidden) return;
    if (this.#socket) this.#greet();
    else this.#connect();
  }

  // A page cannot send pings, but every greeting is safe to repeat.
  #greet() {
    const greeting = typeof this.#greeting === "function" ? this.#greeting() : this.#greeting;
    this.#write({ ...greeting, id: GREETING_ID });
  }

  #sendNext() {
    if (this.#caughtUp && this.unanswered.length) this.#write(this.unanswered[0]);
  }

  #write(request: object) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(request));
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#timers.answer ||= setTimeout(() => this.#lost(), PATIENCE * Math.min(4, 1 + this.#failures));
  }

  #heard() {
    clearTimeout(this.#timers.answer);
    clearTimeout(this.#timers.probe);
    this.#timers.answer = 0;
    this.#timers.probe = setTimeout(() => this.#greet(), this.#probeAfter);
  }

  #connect() {
    this.#hangUp();
    const url = new URL("ws", location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(url, "mastermind.v1");
    socket.onopen = () => this.#greet();
    socket.onmessage = (event) => this.#handle(JSON.parse(event.data));
    socket.onclose = (event) => (event.code === TAKEN_OVER ? this.#end({ type: "taken" }) : this.#lost());
    this.#socket = socket;
    this.#expectAnswer();
  }

  #hangUp() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#timers.answer = 0;
    this.#caughtUp = false;
    this.#firstTwin = undefined;
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#hangUp();
    const longestPause = Math.min(4000, 250 * 2 ** this.#failures);
    const pause = longestPause * (0.5 + Math.random() / 2); // so that a whole class does not return at once
    this.#failures += 1;
    this.#timers.connect = setTimeout(() => this.#connect(), pause);
    this.receive({ type: "dropped" });
  }

  #end(news: News) {
    this.close();
    this.receive(news);
  }

  #handle(reply: Reply) {
    this.#heard();
    const [first] = this.unanswered;
    const wasCaughtUp = this.#caughtUp;
    this.unanswered = this.unanswered.filter((move) => !answers(reply, move));
    if (reply.type === "seated") {
      this.#greeting = { type: "resume", token: reply.token };
    } else if (reply.type !== "error") {
      this.#caughtUp = true;
      this.#failures = 0;
    } else if (isWorthRetrying(reply)) {
      clearTimeout(this.#timers.retry);
      this.#timers.retry = setTimeout(() => this.#retry(reply.id), RETRY_AFTER);
    } else if (reply.id === GREETING_ID || FINAL.includes(reply.code)) {
      return this.#end({ ...reply, type: "refused" });
    } else if (reply.id === first?.id) {
      // Guesses typed ahead of a refused one have the wrong turns.
      this.unanswered = this.unanswered.filter((move) => move.type !== "guess");
    } else if (reply.id) {
      return; // about a move that has been settled since
    }
    const isNextMoveDue = !wasCaughtUp || this.unanswered[0] !== first;
    if (isNextMoveDue) this.#sendNext();
    if (isGame(reply)) this.#passOn(reply);
    else this.receive(reply);
  }

  #passOn(game: Game) {
    const first = this.#firstTwin;
    this.#firstTwin = undefined;
    if (!game.twin) this.receive({ type: "games", game });
    else if (first?.game === game.twin) this.receive({ type: "games", ...facing([first, game]) });
    else this.#firstTwin = game;
  }

  #retry(id: Refusal["id"]) {
    if (id === GREETING_ID) this.#greet();
    this.#sendNext();
  }
}

/** Asks for a challenge's standings once. Returns nothing if the server does not give them now. */
export function fetchStandings(challenge: string, token?: string) {
  return new Promise<Standings | "unknown" | undefined>((resolve) => {
    const link = new Link({ type: "results", challenge, token }, (news) => {
      link.close();
      if (news.type === "refused" && news.code === "unknown_game") resolve("unknown");
      else resolve(news.type === "standings" ? news : undefined);
    });
  });
}
