// Laying this seat's cards: pick one, touch or drag on the table, and confirm.

import { button, line, row } from "./elements.js";
import { refusal, snapped } from "./spots.js";
import { words } from "./words.js";

export class Placing {
  kind = null;
  pose = null;
  isOn = false;

  constructor(seat) {
    const { board, show } = (this.seat = seat);
    let dragging = null;
    board.canvas.addEventListener("pointerdown", (event) => {
      if (!this.isOn || event.button > 0) return;
      board.canvas.setPointerCapture((dragging = event.pointerId));
      board.held = true;
      this.moveTo(event);
    });
    board.canvas.addEventListener("pointermove", (event) => event.pointerId === dragging && this.isOn && this.moveTo(event));
    for (const name of ["pointerup", "pointercancel"]) {
      board.canvas.addEventListener(name, ({ pointerId }) => pointerId === dragging && ([dragging, board.held] = [null, false]));
    }
    show.on("state", () => (this.pose = null));
    show.on("cue", ({ event }) => event.type === "Placed" && event.seat === seat.number && (this.pose = null));
  }

  moveTo(event) {
    const { x, y } = this.seat.board.pointOf(event);
    this.pose = snapped({ x, y, angle: this.pose?.angle ?? 0 }, this.seat.show.view);
    this.seat.refresh();
  }

  controls() {
    const { seat, pose } = this;
    const { view } = seat.show;
    this.isOn = true;
    if (!view.hand.includes(this.kind)) this.kind = view.hand[0];
    const problem = pose && refusal(pose, view);
    seat.board.ghost = pose && { pose, face: { owner: seat.number, kind: this.kind }, legal: !problem };
    const rotate = () => {
      this.pose &&= snapped({ ...pose, angle: (pose.angle + Math.PI / 12) % (2 * Math.PI) }, view);
      seat.refresh();
    };
    return [
      problem ? line(words[problem], "problem") : line(pose ? words.place_confirm : words.place_hint),
      seat.cards(view.hand, this.kind, (kind) => (this.kind = kind)),
      row(
        button(words.place, seat.asks({ type: "place", kind: this.kind, pose }), "primary", !pose || Boolean(problem)),
        view.ruleset.card_shape !== "round" && button(words.rotate, rotate, "", !pose),
        this.undoButton(),
        button(words.deploy, seat.asks({ type: "deploy" })),
      ),
    ];
  }

  undoButton() {
    const { show, number } = this.seat;
    return button(words.undo, this.seat.asks({ type: "unplace" }), "", !show.view.armies[number].in_play);
  }
}
