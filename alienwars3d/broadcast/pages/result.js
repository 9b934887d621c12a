// The ending, with each player's numbers. It is made from the last frame, so it survives a reload.

import { image } from "./art.js";
import { byId, element, fill } from "./elements.js";
import { words } from "./words.js";

export function keepResult(show) {
  show.on("settled", () => {
    const { players, frame, view } = show;
    document.body.classList.toggle("over", show.isOver);
    if (!show.isOver) return;
    const cells = (tag, values) => element("tr", {}, ...values.map((value) => element(tag, {}, value)));
    const rows = frame.tallies.map(({ shots, kills, best_shot }, seat) =>
      cells("td", [players[seat].name, shots, `${Math.round((100 * kills) / (shots || 1))}%`, kills ? `${Math.round(100 * best_shot)} cm` : "–"]));
    const army = players[view.prompt.winner]?.army;
    fill(byId("result"), [
      army && element("img", { src: image(`portrait-${army.key}`).src, alt: "" }),
      element("h2", {}, frame.awaited),
      frame.score && element("p", {}, frame.score),
      element("table", {}, cells("th", ["", words.shots, words.accuracy, words.best_shot]), ...rows),
    ]);
  });
}
