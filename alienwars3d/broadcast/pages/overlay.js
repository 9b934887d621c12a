import { keepScore } from "./panels.js";
import { Show } from "./show.js";
import { root } from "./words.js";

export const show = new Show(root);
keepScore(show);
show.run();
