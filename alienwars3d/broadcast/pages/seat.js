// A seat's private controls: placing cards, looks, and the planet's choice.

import { faceName, image } from "./art.js";
import { element } from "./panels.js";
import { words } from "./show.js";
import { isLegal, snapped } from "./spots.js";

export class SeatControls {
  kind = null;
  pose = null;

  constructor(panel, show, board) {
    Object.assign(this, { panel, show, board });
    panel.hidden = false;
    show.addEventListener("state", ({ detail }) => this.remember(detail.look));
    show.addEventListener("event", ({ detail: { event } }) => {
      if (event.type === "Looked" && event.faces.length) this.remember(event);
      if (["Revealed", "Thrown"].includes(event.type) && event.seat === this.seat) this.remember(null);
      if (event.type === "Swapped") board.shownFaces.delete(event.card);
      if (event.type === "Placed" && event.seat === this.seat) this.pose = null;
    });
    show.addEventListener("settled", () => this.refresh());
    board.canvas.onpointerdown = (event) => this.touch(event);
    board.canvas.onpointermove = (event) => board.held && this.touch(event);
    board.canvas.onpointerup = board.canvas.onpointerleave = () => (board.held = false);
  }

  get seat() {
    return this.show.view.viewer;
  }

  get looksLeft() {
    const { prompt } = this.show.view;
    if (prompt.seat !== this.seat) return 0;
    return prompt.type === "MaySense" ? 1 : (prompt.scans ?? 0);
  }

  remember(look) {
    this.look = look;
    this.board.shownFaces = new Map(look?.cards.map((id, index) => [id, look.faces[index]]));
  }

  touch(event) {
    const { board, show } = this;
    if (!show.view) return;
    const point = board.pointOf(event);
    const card = board.cardAt(point);
    if (show.view.hand.length) {
      board.held = true;
      this.pose = snapped({ x: point.x, y: point.y, angle: this.pose?.angle ?? 0 }, show.view);
    } else if (this.looksLeft && card !== null && !show.view.cards[card].face_up) {
      if (!board.chosen.delete(card)) board.chosen.add(card);
      if (board.chosen.size === this.looksLeft) {
        show.send({ type: "look", cards: [...board.chosen] });
        board.chosen.clear();
      }
    }
    this.refresh();
  }

  refresh() {
    const { view, players } = this.show;
    const face = (this.kind = view.hand.includes(this.kind) ? this.kind : view.hand[0]) && { owner: this.seat, kind: this.kind };
    this.board.ghost = face && this.pose && { pose: this.pose, face, legal: isLegal(this.pose, view) };
    this.board.canvas.style.touchAction = face ? "none" : "";
    if (!this.looksLeft) this.board.chosen.clear();
    // Others' cards arrive all through a race. Buttons rebuilt under a finger would lose its tap.
    const look = this.look?.cards;
    const key = JSON.stringify([view.hand, this.kind, this.board.ghost?.legal, face ? 0 : view.prompt, look]);
    if (key === this.key) return;
    this.key = key;
    this.panel.replaceChildren(element("b", {}, `${words.private}: ${players[this.seat].name}`), ...this.controls());
  }

  controls() {
    const { view } = this.show;
    const send = (request) => () => this.show.send(request);
    const pass = this.button(words.decline, send({ type: "decline" }));
    if (view.hand.length) return this.placing(send);
    if (view.prompt.type === "MaySwap" && view.prompt.seat === this.seat) {
      return [element("p", {}, words.swap_hint), this.cards(view.destroyed, (kind) => send({ type: "swap", kind })()), pass];
    }
    if (this.looksLeft) return [element("p", {}, words.look_hint), pass];
    if (!this.look) return [];
    const large = this.look.reason === "layout" ? [] : this.look.faces;
    const faces = large.map((face) => element("figure", {}, this.picture(face)));
    const done = this.button(words.done, () => (this.remember(null), this.refresh()), "primary");
    return [element("p", {}, words.looked), element("div", {}, ...faces), done];
  }

  placing(send) {
    const place = this.button(words.place, () => send({ type: "place", kind: this.kind, pose: this.pose })(), "primary");
    place.disabled = !this.board.ghost?.legal;
    const rotate = this.button(words.rotate, () => {
      this.pose &&= snapped({ ...this.pose, angle: (this.pose.angle + Math.PI / 12) % (2 * Math.PI) }, this.show.view);
      this.refresh();
    });
    const hand = this.cards(this.show.view.hand, (kind) => ((this.kind = kind), this.refresh()));
    const buttons = element("div", {}, place, rotate, this.button(words.deploy, send({ type: "deploy" })));
    return [element("p", {}, words.place_hint), hand, buttons];
  }

  cards(kinds, choose) {
    return element("div", {}, ...[...new Set(kinds)].map((kind) => {
      const className = kind === this.kind ? "card chosen" : "card";
      const count = `${words[kind]} × ${kinds.filter((other) => other === kind).length}`;
      return element("button", { className, onclick: () => choose(kind) }, this.picture({ owner: this.seat, kind }), count);
    }));
  }

  picture(face) {
    return element("img", { src: image(faceName(face, this.show.players)).src, alt: words[face.kind] });
  }

  button(label, onclick, className = "") {
    return element("button", { onclick, className }, label);
  }
}
