// The spectator's page, which is also the caster's and each seat's.

import { preload } from "./art.js";
import { Board } from "./board.js";
import { byId, element, keepScore } from "./panels.js";
import { SeatControls } from "./seat.js";
import { Show, words } from "./show.js";

const show = new Show();
export const board = new Board(byId("board"), show);
const role = location.pathname.split("/")[1];

function showNotice(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

function showFeed() {
  byId("feed").replaceChildren(...show.feed.map((line) => element("li", {}, line)).reverse());
}

let noticeTimer;
keepScore(show);
show.addEventListener("state", ({ detail }) => (preload(show.players, detail.view.ruleset), showFeed()));
show.addEventListener("event", showFeed);
show.addEventListener("link", ({ detail }) => (clearTimeout(noticeTimer), showNotice(detail)));
show.addEventListener("notice", ({ detail }) => {
  showNotice(detail);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(showNotice, 3000, "");
});
byId("marks-label").textContent = words.marks;
byId("marks").onchange = ({ target }) => (board.marks = target.checked);
Object.assign(byId("warning"), { textContent: role === "caster" ? words.caster : "", hidden: role !== "caster" });
if (role === "seat") new SeatControls(byId("seat"), show, board);
show.connect(role ? `${location.pathname}/events` : "/events");
show.run(() => board.draw());
