// The call tree's section: zooming, searching, the keyboard, and the selected node's tests.

const LISTED_OWNERS = 50;

class TreeView {
  constructor(tree, actions) {
    Object.assign(this, { tree, actions, icicle: new Icicle(byId("tree"), tree), match: -1 });
    fill(
      byId("tree"),
      {
        onclick: (event) => this.click(event),
        onmousemove: (event) => this.hover(event),
        onmouseleave: hideTooltip,
        onkeydown: (event) => this.press(event),
      },
      [],
    );
    fill(
      byId("tree-search"),
      {
        oninput: (event) => this.search(event.target.value.trim()),
        onkeydown: (event) => event.key === "Enter" && this.nextMatch(event.shiftKey ? -1 : 1),
      },
      [],
    );
    byId("tree-reset").addEventListener("click", () => this.select(0, 0));
    byId("tree-list").addEventListener("click", () => this.listTestsOfMatches());
    byId("tree-test").addEventListener("click", () => this.showOwner(null));
    byId("tree-legend").append(
      legendEntry("one", "1 test"),
      legendEntry("few", "2 to 9"),
      legendEntry("many", "10 or more"),
      tree.planned.includes(0, 1) ? legendEntry("missed", "not under the plan") : "",
    );
    followWidth(byId("tree"), () => this.icicle.draw());
    this.describe(0);
  }

  changeTheme() {
    this.icicle.readColors();
    this.icicle.draw();
  }

  // Without `zoomed`, zooms no further than it takes to make the node visible.
  select(node, zoomed = this.zoomShowing(node)) {
    Object.assign(this.icicle, { selected: node, zoomed });
    this.icicle.draw();
    this.describe(node);
    const frame = byId("tree-window");
    const top = this.icicle.rowOf(node) * ROW_HEIGHT;
    const lowest = top + 5 * ROW_HEIGHT - frame.clientHeight;
    frame.scrollTop = Math.min(Math.max(frame.scrollTop, lowest), top - ROW_HEIGHT);
  }

  zoomShowing(node) {
    const { tree, icicle } = this;
    const isWide = (zoomed) => tree.paths[node] * icicle.canvas.clientWidth >= 8 * tree.paths[zoomed];
    if (tree.contains(icicle.zoomed, node) && isWide(icicle.zoomed)) return icicle.zoomed;
    return tree.pathTo(node).find(isWide) ?? node;
  }

  click(event) {
    const box = this.icicle.boxAt(event.offsetX, event.offsetY);
    hideTooltip();
    if (box?.rest && box.node === this.icicle.zoomed) this.select(box.rest);
    else if (box) this.select(box.node, box.node);
  }

  hover(event) {
    const box = this.icicle.boxAt(event.offsetX, event.offsetY);
    if (!box) return hideTooltip();
    const { tree } = this;
    const lines = box.rest
      ? ["Calls too narrow to draw"]
      : [
          element("span", { class: "name" }, tree.name(box.node)),
          `${counted(tree.paths[box.node], "path")}, reached by ${counted(tree.reach[box.node], "test")}`,
        ];
    showTooltip(event.clientX, event.clientY, lines);
  }

  press(event) {
    const { tree } = this;
    const { selected, zoomed } = this.icicle;
    const move = (node) => node !== null && this.select(node);
    const action = {
      ArrowUp: () => move(tree.parent[selected]),
      ArrowDown: () => move(tree.firstChild(selected)),
      ArrowLeft: () => move(tree.previousSibling(selected)),
      ArrowRight: () => move(tree.nextSibling(selected)),
      Enter: () => this.select(selected, selected),
      Escape: () => this.select(tree.parent[zoomed], tree.parent[zoomed]),
      Home: () => this.select(0, 0),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  search(text) {
    const found = text ? this.tree.find(text) : null;
    this.icicle.search = found;
    this.match = -1;
    byId("tree-list").hidden = !found?.nodes.length;
    byId("tree-matches").textContent = found ? `found in ${counted(found.nodes.length, "place")}` : "";
    this.icicle.draw();
  }

  listTestsOfMatches() {
    const owners = this.tree.ownersOfAny(this.icicle.search.nodes);
    this.actions.listTests(owners, `Reaching ${byId("tree-search").value}`);
  }

  nextMatch(step) {
    const nodes = this.icicle.search?.nodes;
    if (!nodes?.length) return;
    this.match =
      this.match < 0 && step < 0 ? nodes.length - 1 : (this.match + step + nodes.length) % nodes.length;
    byId("tree-matches").textContent = `${formatCount(this.match + 1)} of ${formatCount(nodes.length)}`;
    this.select(nodes[this.match]);
  }

  // Fades all that the test or class set-up does not reach.
  showOwner(owner) {
    const { tree } = this;
    const chip = byId("tree-test");
    this.icicle.owner = owner && tree.owners.indexOf(owner);
    chip.hidden = !owner;
    byId("tree").focus({ preventScroll: true });
    if (!owner) return this.icicle.draw();
    chip.textContent = `${withoutPackages(owner.name)} ✕`;
    chip.setAttribute("aria-label", `Stop showing only ${owner.name}`);
    const leaves = tree.leaves[this.icicle.owner];
    const shared = leaves.length
      ? tree.pathTo(leaves[0]).findLast((node) => tree.contains(node, leaves.at(-1)))
      : 0;
    this.select(shared, this.zoomShowing(shared));
    byId("calls").scrollIntoView();
  }

  describe(node) {
    const { tree } = this;
    const steps = tree
      .pathTo(node)
      .filter((step) => !tree.isGroup(step))
      .reverse();
    const goTo = (step) => {
      this.select(step, step);
      byId("tree").focus();
    };
    byId("node-name").textContent = node ? tree.name(node) : "";
    byId("node").hidden = !node;
    byId("node-path").replaceChildren(
      ...steps.slice(1).map((step) =>
        element(
          "li",
          {},
          quiet("from "),
          nameButton(withoutPackages(tree.name(step)), tree.name(step), () => goTo(step)),
        ),
      ),
    );
    if (node) this.listOwners(node, tree.ownersOf(node));
  }

  listOwners(node, owners) {
    const running = owners.filter((owner) => owner.runs).length;
    const list = () => this.actions.listTests(owners, `Reaching ${withoutPackages(this.tree.name(node))}`);
    owners.sort((a, b) => b.runs - a.runs || a.ms - b.ms);
    byId("node-reach").replaceChildren(
      `Reached by ${counted(owners.length, "test")}, of which the plan runs ${formatCount(running)} `,
      element("button", { type: "button", class: "small", onclick: list }, "List in the table"),
    );
    byId("node-tests").replaceChildren(
      ...owners.slice(0, LISTED_OWNERS).map((owner) =>
        element(
          "li",
          {},
          owner.runs ? badge("runs", "runs") : badge("skipped"),
          nameButton(withoutPackages(owner.name), owner.name, () => this.showOwner(owner)),
          quiet(`${owner.setup ? " set-up," : ""} ${formatTime(owner.ms)}`),
        ),
      ),
      owners.length > LISTED_OWNERS
        ? element("li", {}, quiet(`and ${formatCount(owners.length - LISTED_OWNERS)} more`))
        : "",
    );
  }
}
