// Holds one connection to this page's server. It reconnects, greets again and resends what was unanswered.
//
// Silence alone proves nothing, since a hidden tab's timers may run only once a minute.
// The socket is given up only when something that was sent has had no answer.

import { answers, FINAL, WORTH_RETRYING } from "../model/resend.js";

/**
 * @import {Greeting, Move, Reply} from "../model/protocol.js"
 * @typedef {Reply | {type: "dropped"} | {type: "taken"}
 *   | {type: "refused", code: string, message: string, id?: number}} News
 */

const GREETING_ID = 0;
const TAKEN_OVER = 4001;
const PATIENCE = 3000; // longer after each failure, so that a slow network still gets through
const RETRY_AFTER = 1000;

export class Link {
  /** @type {(Move & {id: number})[]} Only the first is in flight, so that moves keep their order. */
  unanswered = [];
  /** @type {Greeting | (() => Greeting)} */
  #greeting;
  /** @type {WebSocket | null} */
  #socket = null;
  #caughtUp = false;
  #probeAfter;
  #failures = 0;
  #ids = GREETING_ID;
  #timers = { connect: 0, answer: 0, probe: 0, retry: 0 };
  #listening = new AbortController();

  /** @param {Greeting | (() => Greeting)} greeting @param {(news: News) => void} receive */
  constructor(greeting, receive, probeAfter = 8000) {
    this.#greeting = greeting;
    this.#probeAfter = probeAfter;
    this.receive = receive;
    document.addEventListener("visibilitychange", () => this.#wake(), this.#listening);
    window.addEventListener("online", () => this.#wake(), this.#listening);
    this.#connect();
  }

  /** @param {Move} move */
  send(move) {
    this.unanswered = [...this.unanswered, { ...move, id: ++this.#ids }];
    if (this.unanswered.length === 1) this.#sendNext();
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

  /** @param {object} request */
  #write(request) {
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
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "mastermind.v1");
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
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#hangUp();
    const pause = Math.min(4000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timers.connect = setTimeout(() => this.#connect(), pause);
    this.receive({ type: "dropped" });
  }

  /** @param {News} news */
  #end(news) {
    this.close();
    this.receive(news);
  }

  /** @param {Reply} reply */
  #handle(reply) {
    this.#heard();
    const [first] = this.unanswered;
    const wasCaughtUp = this.#caughtUp;
    this.unanswered = this.unanswered.filter((move) => !answers(reply, move));
    if (reply.type === "seated") {
      this.#greeting = { type: "resume", token: reply.token };
    } else if (reply.type !== "error") {
      this.#caughtUp = true;
      this.#failures = 0;
    } else if (WORTH_RETRYING.includes(reply.code)) {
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
    if (!wasCaughtUp || this.unanswered[0] !== first) this.#sendNext();
    this.receive(reply);
  }

  /** @param {number | undefined} id */
  #retry(id) {
    if (id === GREETING_ID) this.#greet();
    this.#sendNext();
  }
}
