// On the host's page: choose the overlay's parts, see them, and copy the address.

import { byId, element } from "./elements.js";
import { root, words } from "./words.js";

const choice = (options) => element("select", {}, ...Object.entries(options).map(([value, label]) => element("option", { value }, label)));
const boxes = Object.keys(words.parts).map((value) => element("input", { type: "checkbox", value, checked: true }));
const [place, stack] = [choice(words.places), element("input", { type: "checkbox" })];
const size = choice({ "": words.automatic, "18px": "18", "24px": "24", "32px": "32", "48px": "48" });
const [frame, address] = [element("iframe", { title: words.preview }), element("a", { target: "_blank" })];
const screen = element("div", { className: "screen" }, frame);
const labelled = (...children) => element("label", {}, ...children);

function refresh() {
  const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
  const options = { parts: chosen.length < boxes.length && chosen.join(), at: place.selectedIndex && place.value, size: size.value, stack: +stack.checked };
  const query = Object.entries(options).filter(([, value]) => value).map((pair) => pair.join("=")).join("&");
  frame.src = address.href = address.textContent = new URL(`overlay${query && "?"}${query}`, root);
}

byId("preview").append(
  element("h2", {}, words.preview),
  element("form", { onchange: refresh },
    ...boxes.map((box) => labelled(box, ` ${words.parts[box.value]}`)),
    labelled(stack, ` ${words.stack}`), labelled(`${words.position} `, place), labelled(`${words.text_size} `, size)),
  screen, address,
);
byId("preview").hidden = false;
new ResizeObserver(() => (frame.style.transform = `scale(${screen.clientWidth / 1920})`)).observe(screen);
refresh();
