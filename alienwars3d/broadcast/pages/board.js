// The table from above, in metres with y up. Spectators, the caster and the seats all use it.

import { words } from "./show.js";
import { faceName, image, shaped } from "./art.js";

const GOLD = "#ffcf5a";

export class Board {
  centre = [0, 0];
  span = 0;
  marks = false;
  shownFaces = new Map(); // private looks
  chosen = new Set();
  ghost = null;

  constructor(canvas, show) {
    Object.assign(this, { canvas, show, pen: canvas.getContext("2d") });
  }

  // Where a pointer event falls on the table.
  pointOf({ offsetX, offsetY }) {
    const point = new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
    return this.toScreen.inverse().transformPoint(point);
  }

  cardAt({ x, y }) {
    const { card_width, card_height, card_shape } = this.show.view.ruleset;
    for (const [id, card] of this.show.cards) {
      const [cos, sin, dx, dy] = [Math.cos(card.angle), Math.sin(card.angle), x - card.x, y - card.y];
      if (card_shape === "round" && Math.hypot(dx, dy) > card_width / 2) continue;
      if (Math.abs(dx * cos + dy * sin) < card_width / 2 && Math.abs(dy * cos - dx * sin) < card_height / 2) return id;
    }
    return null;
  }

  draw() {
    const { pen, show } = this;
    this.frame();
    const side = show.view.ruleset.table_size;
    pen.fillStyle = "#3a2417";
    pen.fillRect(-9, -9, 18, 18);
    this.picture("cloth", side, side);
    for (const [id, card] of show.cards) this.drawCard(id, card);
    if (show.view.prompt.type === "Deploying") this.nameMinefields();
    if (this.ghost) this.drawGhost();
    if (show.disc) this.drawDisc(show.disc);
  }

  // Ease towards a view of the whole galaxy.
  frame() {
    const { canvas, show } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [xs, ys] = ["x", "y"].map((axis) => [...show.cards.values()].map((card) => card[axis]));
    const margin = show.view.ruleset.card_width * (show.view.prompt.type === "Deploying" ? 4 : 2.2);
    const extent = (values) => Math.max(...values) - Math.min(...values) + margin;
    const wanted = Math.max(extent(xs) * (height / width), extent(ys));
    const rate = this.span ? 0.05 : 1;
    if (xs.length && !this.held) {
      this.span += (wanted - this.span) * rate;
      this.centre = [xs, ys].map((v, i) => this.centre[i] + ((Math.max(...v) + Math.min(...v)) / 2 - this.centre[i]) * rate);
    }
    const scale = height / this.span;
    this.toScreen = new DOMMatrix().translate(width / 2, height / 2).scale(scale, -scale).translate(-this.centre[0], -this.centre[1]);
    this.pen.setTransform(this.toScreen);
    this.pen.imageSmoothingQuality = "high";
  }

  picture(name, width, height) {
    const source = image(name);
    if (!source.naturalWidth) return;
    this.pen.save();
    this.pen.scale(1, -1);
    this.pen.drawImage(source, -width / 2, -height / 2, width, height);
    this.pen.restore();
  }

  at({ x, y, angle = 0 }, draw) {
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(angle);
    draw(this.pen, this.show.view.ruleset.card_width, this.show.view.ruleset.card_height);
    this.pen.restore();
  }

  outline(colour, width, height) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: 0.003 });
    this.pen.beginPath();
    if (this.show.view.ruleset.card_shape === "round") this.pen.arc(0, 0, width / 2 + 0.002, 0, 2 * Math.PI);
    else this.pen.roundRect(-width / 2 - 0.002, -height / 2 - 0.002, width + 0.004, height + 0.004, 0.007);
    this.pen.stroke();
  }

  drawCard(id, card) {
    const { show } = this;
    const known = this.shownFaces.get(id) ?? show.view.cards[id]?.face;
    const open = known && !show.view.cards[id]?.face_up;
    const face = open ? known : card.up > 0.5 ? card.face : null;
    this.at(card, (pen, width, height) => {
      if (card.blast) {
        Object.assign(pen, { strokeStyle: `rgb(255 190 90 / ${1 - card.blast})`, lineWidth: 0.008 });
        pen.beginPath();
        pen.arc(0, 0, width * 1.3 * card.blast, 0, 2 * Math.PI);
        pen.stroke();
      }
      const size = (card.size ?? 1) * (1 + 0.15 * card.up);
      pen.scale(size * (open ? 1 : Math.abs(Math.cos(Math.PI * card.up))), size);
      this.picture(face ? faceName(face, show.players) : shaped("back"), width, height);
      if (!face && this.marks && show.seen[id]) this.picture(faceName(show.seen[id], show.players), width * 0.6, height * 0.6);
      if (show.view.prompt.covered?.includes(id) || this.chosen.has(id)) this.outline(GOLD, width, height);
      if (card.watched) this.outline("#6cc8ff", width, height);
    });
  }

  nameMinefields() {
    for (const [id, { x, y }] of this.show.cards) {
      if (this.show.seen[id]?.owner !== null) continue;
      this.at({ x, y }, (pen, width) => {
        pen.scale(width / 100, -width / 100);
        pen.fillStyle = "#0c0c1ed9";
        pen.fillRect(-46, -12, 92, 24);
        Object.assign(pen, { fillStyle: "#ff6b79", font: "bold 17px sans-serif", textAlign: "center", textBaseline: "middle" });
        pen.fillText(words.minefield, 0, 1, 86);
      });
    }
  }

  drawGhost() {
    this.at(this.ghost.pose, (pen, width, height) => {
      pen.globalAlpha = 0.8;
      this.picture(faceName(this.ghost.face, this.show.players), width, height);
      this.outline(this.ghost.legal ? "#6fe39a" : "#ff5d6c", width, height);
    });
  }

  drawDisc({ pose: [x, y, z, qx, qy, qz, qw], seat, trail }) {
    const { pen, show } = this;
    const army = show.players[seat].army;
    Object.assign(pen, { strokeStyle: `${army.colour}88`, lineWidth: 0.003, lineCap: "round" });
    pen.beginPath();
    trail.forEach((key) => pen.lineTo(key[1], key[2]));
    pen.stroke();
    if (z < -0.02) return;
    pen.fillStyle = `rgb(0 0 0 / ${0.5 / (1 + 8 * Math.abs(z))})`;
    pen.beginPath();
    pen.arc(x + 0.35 * z + 0.001, y - 0.45 * z - 0.001, show.radius, 0, 2 * Math.PI);
    pen.fill();
    this.at({ x, y }, () => {
      pen.scale(1 + 2 * z, 1 + 2 * z);
      pen.transform(1 - 2 * (qy * qy + qz * qz), 2 * (qx * qy + qz * qw), 2 * (qx * qy - qz * qw), 1 - 2 * (qx * qx + qz * qz), 0, 0);
      this.picture(`disc-${army.key}`, 2 * show.radius, 2 * show.radius);
    });
  }
}
