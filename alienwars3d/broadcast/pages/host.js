// The links follow the lobby: they change with the seats, and go when the match does.

import { byId, element } from "./elements.js";
import { words } from "./words.js";

const EVERY = 1500; // ms
let shown = byId("links").innerHTML;

async function follow() {
  const answer = await fetch(location.href).then((page) => (page.ok ? page.text() : null)).catch(() => null);
  const fresh = answer ? new DOMParser().parseFromString(answer, "text/html").getElementById("links") : element("div", {}, element("p", {}, words.closed));
  if (fresh.innerHTML !== shown) {
    shown = fresh.innerHTML;
    byId("links").replaceChildren(...fresh.childNodes);
  }
  setTimeout(follow, EVERY);
}

setTimeout(follow, EVERY);
