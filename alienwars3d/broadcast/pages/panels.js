// The score, the last throw and call-outs, for the table's page and the overlay.

import { image } from "./art.js";
import { byId, element, fill } from "./elements.js";
import { say, words } from "./words.js";

export function keepScore(show) {
  let happening = "";
  let timer;
  const refresh = () => {
    const trouble = show.isOver ? "" : show.trouble; // a result stays true
    document.body.classList.toggle("stale", Boolean(trouble) && trouble !== "paused");
    byId("awaited").textContent = trouble ? words[trouble] : happening || lookingOf(show) || show.frame?.awaited || words.waiting;
    if (!show.view) return;
    byId("series").textContent = show.frame.score;
    fill(byId("score"), show.players.map((player, seat) => armyRow(show, player, seat)));
    showThrow(show.lastThrow);
  };
  show.on("change", refresh);
  show.on("settled", () => (happening = ""));
  show.on("state", () => byId("call-out").classList.remove("shown"));
  show.on("cue", ({ call_out, text, event }) => {
    happening = event.type === "Replayed" ? words.slow_motion : text || happening;
    refresh();
    if (!call_out) return;
    byId("call-out").replaceChildren(element("strong", {}, call_out), element("span", {}, text));
    byId("call-out").classList.add("shown");
    clearTimeout(timer);
    if (event.type !== "Ended") timer = setTimeout(() => byId("call-out").classList.remove("shown"), 1800);
  });
  refresh();
}

// The rules' prompt is not yet anyone's to answer.
function lookingOf({ status, players }) {
  const looker = players?.[status.seats.findIndex((seat) => seat.is_looking)];
  return looker ? say("is_looking", looker.name) : "";
}

function armyRow({ view, status }, { name, army }, seat) {
  const left = view.armies[seat].in_play + view.armies[seat].in_hand;
  const { holder, is_connected, is_stood_in } = status.seats[seat] ?? {};
  const note = is_stood_in ? words.stood_in : holder === "device" && !is_connected ? words.not_connected : army.name;
  const emblem = element("img", { src: image(`emblem-${army.key}`).src, alt: "" });
  const row = element("li", {}, emblem, element("span", {}, name), element("small", {}, note), element("b", {}, left));
  row.style.setProperty("--army", army.colour);
  row.classList.toggle("active", seat === (view.prompt.seat ?? view.prompt.winner));
  row.classList.toggle("out", !left);
  row.classList.toggle("own", seat === view.viewer);
  row.classList.toggle("absent", note !== army.name);
  return row;
}

function showThrow(release) {
  const turns = release && Math.abs(release.spin / (2 * Math.PI)).toFixed(1);
  byId("throw").textContent = release ? `${words.last_throw}: ${release.speed.toFixed(2)} m/s · ${turns} ${words.turns_a_second}` : "";
}
