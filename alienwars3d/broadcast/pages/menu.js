// A seat's menu: the table's business, and the hand's settings.

import { button, byId, element, fill, line, row } from "./elements.js";
import { allowedHeight, changeHand, hand } from "./hand.js";
import { words } from "./words.js";

export class Menu {
  page = null;

  constructor(seat) {
    this.seat = seat;
    Object.assign(byId("open-menu"), { hidden: false, textContent: words.menu, onclick: () => this.open("main") });
    byId("menu").onclick = ({ target }) => target.id === "menu" && this.open(null);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.open(null));
  }

  open(page) {
    this.page = page;
    this.seat.refresh();
    if (page === "hand") byId("menu-page").replaceChildren(...this.hand(), this.back());
  }

  // The hand's page is made once, since its sliders must not be replaced while they are dragged.
  refresh() {
    if (!this.seat.own) this.page = null;
    byId("menu").hidden = !this.page;
    if (this.page && this.page !== "hand") fill(byId("menu-page"), [...this[this.page](), this.back()]);
  }

  back() {
    return button(words.back, () => this.open(null), "primary");
  }

  asks(request) {
    return () => (this.open(null), this.seat.ask(request));
  }

  main() {
    const { own, show, number } = this.seat;
    const { in_play, in_hand } = show.view.armies[number];
    const isOut = own.holder === "bot" || show.isOver || !(in_play + in_hand) || Boolean(show.trouble);
    return [
      element("h2", {}, show.players[number].name),
      button(words.take_back, this.asks({ type: "takeback" }), "", own.last_decision === null || own.holder === "bot"),
      button(words.throwing, () => this.open("hand")),
      button(words.story, () => this.open("story")),
      button(words.other_device, () => this.open("move")),
      button(words.step_out, this.asks({ type: "stepout" }), "", isOut),
      button(words.concede, () => this.open("concede"), "", isOut || own.is_conceding),
    ];
  }

  story() {
    return [element("h2", {}, words.story), ...this.seat.show.feed.slice(-8).reverse().map((text) => line(text, "quiet"))];
  }

  move() {
    const code = element("img", { src: `${this.seat.show.link.page}/code.svg`, alt: words.no_code });
    return [element("h2", {}, words.other_device), line(words.other_device_hint), code];
  }

  concede() {
    return [element("h2", {}, words.concede), line(words.concede_hint), row(button(words.concede_yes, this.asks({ type: "concede" }), "danger"))];
  }

  hand() {
    const rules = this.seat.show.view.ruleset;
    const degrees = (value) => `${value}°`;
    const left = element("input", { type: "checkbox", checked: hand.leftHand, onchange: () => changeHand({ leftHand: left.checked }) });
    changeHand({ height: allowedHeight(hand.height, rules) });
    return [
      element("h2", {}, words.throwing),
      slider("sensitivity", 0.2, 3, 0.05, (value) => `× ${value.toFixed(2)}`),
      slider("loft", -15, 70, 5, degrees),
      slider("pitch", -35, 35, 5, degrees),
      slider("roll", -35, 35, 5, degrees),
      slider("height", rules.min_height, rules.max_height, 0.01, (value) => `${Math.round(100 * value)} cm`),
      element("label", {}, left, ` ${words.left_hand}`),
    ];
  }
}

function slider(key, min, max, step, format) {
  const shown = element("output", {}, format(hand[key]));
  const input = element("input", { type: "range", min, max, step, value: hand[key] });
  input.oninput = () => {
    changeHand({ [key]: +input.value });
    shown.textContent = format(hand[key]);
  };
  return element("label", { className: "slider" }, words[key], shown, input);
}
