// Draws a Tree on a canvas. Only what is wide enough to see is visited, so the tree's size does not matter.

const ROW_HEIGHT = 19;
const MOST_ROWS = 400; // browsers limit a canvas's height
const NARROWEST = 2;

// Gives up the parameters, then all before the last dot, then the end of what is left.
function labelWithin(frame, letters) {
  const whole = withoutPackages(frame);
  const bare = whole.replace(/\(.*/s, "");
  const method = bare.endsWith(".<init>") ? bare : bare.slice(bare.lastIndexOf(".") + 1);
  return [whole, bare, method].find((label) => label.length <= letters) ?? `${method.slice(0, letters - 1)}…`;
}

class Icicle {
  constructor(canvas, tree) {
    Object.assign(this, { canvas, tree, zoomed: 0, selected: 0, search: null, rows: [] });
    this.readColors();
  }

  // A canvas cannot resolve the style sheet's colours, but an element can.
  readColors() {
    this.colors = {};
    for (const name of ["ink", "rule", "group", "one", "few", "many", "missed", "match"]) {
      this.canvas.style.color = `var(--${name})`;
      this.colors[name] = getComputedStyle(this.canvas).color;
    }
  }

  layOut(width) {
    const { tree } = this;
    const above = tree.pathTo(this.zoomed).slice(-MOST_ROWS / 2);
    this.rows = above.map((node) => [{ node, x: 0, width }]);
    const scale = width / Math.max(1, tree.paths[this.zoomed]);
    while (this.rows.length < MOST_ROWS) {
      const row = this.rows.at(-1).flatMap((box) => (box.rest ? [] : this.boxesBelow(box, scale)));
      if (!row.length) break;
      this.rows.push(row);
    }
  }

  // Children come widest first. Those too narrow to draw share one box, which stands for their parent.
  boxesBelow({ node, x, width }, scale) {
    const { tree } = this;
    const boxes = [];
    const right = x + width;
    for (let child = tree.firstChild(node); child !== null; child = tree.nextSibling(child)) {
      const childWidth = tree.paths[child] * scale;
      if (childWidth < NARROWEST) return [...boxes, { node, x, width: right - x, rest: child }];
      boxes.push({ node: child, x, width: childWidth });
      x += childWidth;
    }
    return boxes;
  }

  fillOf(node) {
    const { tree } = this;
    if (node && this.search?.frames[tree.frame[node]]) return "match";
    if (node && !tree.planned[node]) return "missed";
    if (tree.isGroup(node)) return "group";
    return tree.reach[node] >= 10 ? "many" : tree.reach[node] > 1 ? "few" : "one";
  }

  draw() {
    const { canvas } = this;
    const width = canvas.clientWidth;
    this.layOut(width);
    const height = this.rows.length * ROW_HEIGHT;
    canvas.style.height = `${height}px`;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    pen.textBaseline = "middle";
    const letterWidth = pen.measureText("m").width;
    this.rows.forEach((row, depth) =>
      row.forEach((box) => this.drawBox(pen, box, depth * ROW_HEIGHT, letterWidth)),
    );
  }

  drawBox(pen, { node, x, width, rest }, y, letterWidth) {
    const fill = rest ? "rule" : this.fillOf(node);
    const inner = Math.max(width - 1, 0.5);
    pen.fillStyle = this.colors[fill];
    pen.fillRect(x, y, inner, ROW_HEIGHT - 1);
    if (rest) return;
    if (this.search && this.tree.holdsAny(node, this.search.nodes)) {
      pen.fillStyle = this.colors.match;
      pen.fillRect(x, y + ROW_HEIGHT - 4, inner, 3);
    }
    const room = Math.floor((width - 8) / letterWidth);
    if (room >= 4) {
      pen.fillStyle = this.colors.ink;
      pen.fillText(labelWithin(this.tree.name(node), room), x + 4, y + ROW_HEIGHT / 2, width - 8);
    }
    if (node === this.selected && node) {
      pen.strokeStyle = this.colors.ink;
      pen.lineWidth = 2;
      pen.strokeRect(x + 1, y + 1, Math.max(inner - 2, 1), ROW_HEIGHT - 3);
    }
  }

  boxAt(x, y) {
    return this.rows[Math.floor(y / ROW_HEIGHT)]?.find((box) => box.x <= x && x < box.x + box.width);
  }

  rowOf(node) {
    return this.rows.findIndex((row) => row.some((box) => box.node === node && !box.rest));
  }
}
