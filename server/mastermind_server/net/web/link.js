// One connection to this page's server. It reconnects, greets again and resends what was unanswered.

import { answers } from "./resend.js";

/**
 * @import {Greeting, Move, Reply} from "./protocol.js"
 * @typedef {Reply | {type: "dropped"} | {type: "taken"} | {type: "refused", message: string}} News
 */

const PROBE_AFTER = 12000;
const GIVE_UP_AFTER = 24000;

export class Link {
  unanswered = /** @type {Move | null} */ (null);
  online = false;
  #socket = /** @type {WebSocket | null} */ (null);
  #timer = 0;
  #heard = 0;
  #failures = 0;
  #listening = new AbortController();
  #watchdog = setInterval(() => this.#check(), 3000);

  /** @param {Greeting} greeting @param {(news: News) => void} receive */
  constructor(greeting, receive) {
    /** @type {Greeting} */
    this.greeting = greeting;
    this.receive = receive;
    // A socket that slept with the phone may look open and be dead.
    const wake = () => document.hidden || (this.online && this.#silence() < PROBE_AFTER ? this.greet() : this.#connect());
    document.addEventListener("visibilitychange", wake, this.#listening);
    window.addEventListener("online", wake, this.#listening);
    this.#connect();
  }

  greet() {
    this.#write({ ...this.greeting, id: "greeting" });
  }

  /** @param {Move} request */
  send(request) {
    this.unanswered = request;
    if (this.online) this.#write(request);
  }

  close() {
    this.#listening.abort();
    clearInterval(this.#watchdog);
    this.#hangUp();
  }

  #silence() {
    return Date.now() - this.#heard;
  }

  // A page cannot send pings, but every greeting is safe to repeat.
  #check() {
    if (this.#silence() > GIVE_UP_AFTER) this.#lost();
    else if (this.#silence() > PROBE_AFTER) this.greet();
  }

  /** @param {(Greeting | Move) & {id?: string}} request */
  #write(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.online = false;
    this.#heard = Date.now();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #connect() {
    this.#hangUp();
    this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "mastermind.v1");
    this.#socket.onopen = () => this.greet();
    this.#socket.onmessage = (event) => this.#handle(JSON.parse(event.data));
    this.#socket.onclose = (event) => (event.code === 4001 ? this.receive({ type: "taken" }) : this.#lost());
  }

  #lost() {
    this.#hangUp();
    const pause = Math.min(4000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), pause);
    this.receive({ type: "dropped" });
  }

  /** @param {Reply} message */
  #handle(message) {
    this.#heard = Date.now();
    if (this.unanswered && answers(message, this.unanswered)) this.unanswered = null;
    if (message.type === "error") {
      const greeting = message.id === "greeting";
      if (["storage", "too_fast"].includes(message.code)) {
        this.#timer = setTimeout(() => (greeting ? this.greet() : this.unanswered && this.#write(this.unanswered)), 1000);
      } else if (greeting) {
        return this.receive({ type: "refused", message: message.message });
      } else if (message.code !== "server_full") {
        this.unanswered = null;
      }
    } else if (message.type === "seated") {
      this.greeting = { type: "resume", token: message.token };
    } else if (!this.online) {
      this.online = true;
      this.#failures = 0;
      if (this.unanswered) this.#write(this.unanswered);
    }
    this.receive(message);
  }
}
