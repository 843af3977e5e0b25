// The call tree's section: zooming, searching, the keyboard, and the selected node's tests.

const LISTED_OWNERS = 50;

// "3 tests", or "3 tests and 1 set-up".
function countedOwners(owners) {
  const setups = owners.filter((owner) => owner.setup).length;
  return counted(owners.length - setups, "test") + (setups ? ` and ${counted(setups, "set-up")}` : "");
}

// In the address: `test`, whose own tree is shown; `find`; and the keys of the `node` selected and the `zoom`.
class TreeView {
  constructor(whole, address) {
    Object.assign(this, { whole, tree: whole, address, icicle: new Icicle(byId("tree"), whole), shown: {} });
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
        oninput: (event) => address.amend("calls", { find: event.target.value.trim() }),
        onkeydown: (event) => event.key === "Enter" && this.nextMatch(event.shiftKey ? -1 : 1),
      },
      [],
    );
    const onClick = (id, action) => byId(id).addEventListener("click", action);
    onClick("tree-out", () => this.zoomOut());
    onClick("tree-reset", () => this.zoomTo(0));
    onClick("tree-list", () => this.listTests(`method:${this.shown.find}`));
    onClick("tree-longer", () => address.go("calls", { find: `${this.shown.find}*` }));
    onClick("tree-test", () => {
      address.go("calls", { test: "", zoom: "" });
      byId("tree").focus({ preventScroll: true });
    });
    byId("tree-legend").append(
      legendEntry("one", "1 test"),
      legendEntry("few", "2 to 9"),
      legendEntry("many", "10 or more"),
      whole.planned.includes(0, 1) ? legendEntry("missed", "not under the plan") : "",
    );
    followWidth(byId("tree"), () => this.icicle.draw());
  }

  changeTheme() {
    this.icicle.readColors();
    this.icicle.draw();
  }

  show({ test = "", find = "", node = "", zoom = "" }) {
    const { shown, icicle } = this;
    const view = (this.shown = { test, find, node, zoom });
    const changed = (...keys) => keys.some((key) => view[key] !== shown[key]);
    if (!changed("test", "find", "node", "zoom")) return;
    if (changed("test")) this.showOwner(test);
    if (changed("test", "find")) icicle.search = find ? this.tree.find(find) : null;
    icicle.selected = this.tree.nodeWithKey(node) ?? 0;
    icicle.zoomed = this.tree.nodeWithKey(zoom) ?? this.zoomShowing(icicle.selected, 0);
    icicle.draw();
    this.scrollTo(icicle.selected);
    if (changed("test", "node")) this.describe(icicle.selected);
    this.showMatches(find);
    setEnabled("tree-out", icicle.zoomed);
    setEnabled("tree-reset", icicle.zoomed);
  }

  showOwner(name) {
    const owner = this.whole.ownerNamed(name);
    this.tree = this.icicle.tree = owner ? this.whole.treeOf(owner) : this.whole;
    const remark = !owner ? " is not in this recording" : this.tree.size === 1 ? " made no recorded call" : "";
    const chip = byId("tree-test");
    chip.hidden = !name;
    chip.textContent = `${withoutPackages(name)}${remark} ✕`;
    chip.setAttribute("aria-label", `Stop showing only ${name}${remark && `, which${remark}`}`);
  }

  showMatches(text) {
    const { search, selected } = this.icicle;
    const count = search?.nodes.length;
    const match = count ? search.nodes.indexOf(selected) : -1;
    setSearchBox("tree-search", text);
    byId("tree-list").hidden = !count;
    byId("tree-longer").hidden = !search?.longer;
    byId("tree-longer").textContent = `Include ${counted(search?.longer ?? 0, "longer name")}`;
    let said = "";
    if (match >= 0) said = `${formatCount(match + 1)} of ${formatCount(count)}`;
    else if (count) said = `found in ${counted(count, "place")}`;
    else if (search?.known) said = this.tree === this.whole ? "no test reaches it now" : "not in this test";
    else if (search) said = "no such method was recorded";
    byId("tree-matches").textContent = said;
  }

  place(node, zoomed) {
    return node ? { node: this.tree.keyOf(node), zoom: this.tree.keyOf(zoomed) } : { node: "", zoom: "" };
  }

  // Zooms no further than it takes to make the node visible.
  select(node) {
    this.address.amend("calls", this.place(node, this.zoomShowing(node, this.icicle.zoomed)));
  }

  zoomTo(node) {
    this.address.go("calls", this.place(node, node));
  }

  zoomOut() {
    this.zoomTo(this.tree.parent[this.icicle.zoomed]);
  }

  scrollTo(node) {
    const frame = byId("tree-window");
    const top = this.icicle.rowOf(node) * ROW_HEIGHT;
    const lowest = top + 5 * ROW_HEIGHT - frame.clientHeight;
    frame.scrollTop = Math.min(Math.max(frame.scrollTop, lowest), top - ROW_HEIGHT);
  }

  zoomShowing(node, current) {
    const { tree, icicle } = this;
    const isWide = (zoomed) => tree.paths[node] * icicle.canvas.clientWidth >= 8 * tree.paths[zoomed];
    if (tree.contains(current, node) && isWide(current)) return current;
    return tree.pathTo(node).find(isWide) ?? node;
  }

  click(event) {
    const box = this.icicle.boxAt(event.offsetX, event.offsetY);
    hideTooltip();
    if (box?.rest && box.node === this.icicle.zoomed) this.select(box.rest);
    else if (box) this.zoomTo(box.node);
  }

  hover(event) {
    const box = this.icicle.boxAt(event.offsetX, event.offsetY);
    if (!box) return hideTooltip();
    const { tree } = this;
    const lines = box.rest
      ? ["Calls too narrow to draw"]
      : [
          element("span", { class: "name" }, tree.name(box.node)),
          `${counted(tree.paths[box.node], "path")}; ${countedOwners(this.ownersOf(box.node))} by this chain`,
        ];
    showTooltip(event.clientX, event.clientY, lines);
  }

  press(event) {
    const { tree } = this;
    const { selected } = this.icicle;
    const move = (node) => node !== null && this.select(node);
    const action = {
      ArrowUp: () => move(tree.parent[selected]),
      ArrowDown: () => move(tree.firstChild(selected)),
      ArrowLeft: () => move(tree.previousSibling(selected)),
      ArrowRight: () => move(tree.nextSibling(selected)),
      Enter: () => this.zoomTo(selected),
      Escape: () => this.zoomOut(),
      Home: () => this.zoomTo(0),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  nextMatch(step) {
    const nodes = this.icicle.search?.nodes;
    if (!nodes?.length) return;
    const match = nodes.indexOf(this.icicle.selected);
    this.select(nodes.at(match < 0 && step < 0 ? -1 : (match + step) % nodes.length));
  }

  // In the whole suite, even while one test's tree is shown.
  ownersOf(node) {
    return this.whole.ownersOf(this.tree.origin?.[node] ?? node);
  }

  listTests(list) {
    this.address.jump("tests", listView(list));
  }

  listOfMatches(text) {
    return { label: `Reaching ${text}`, tests: this.whole.ownersOfAny(this.whole.find(text).nodes) };
  }

  listOfChain(key) {
    const node = this.whole.nodeWithKey(key);
    if (node === null) return null;
    const name = withoutPackages(this.whole.name(node));
    return { label: `Reaching ${name} by one chain`, tests: this.whole.ownersOf(node) };
  }

  describe(node) {
    const { tree } = this;
    const steps = tree
      .pathTo(node)
      .filter((step) => !tree.isGroup(step))
      .reverse();
    const goTo = (step) => {
      this.zoomTo(step);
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
    if (node) this.listOwners(node, this.ownersOf(node));
    if (node) this.countMethod(node);
  }

  listButton(list) {
    return element("button", { type: "button", class: "small", onclick: () => this.listTests(list) }, "List them");
  }

  countMethod(node) {
    const { tree, whole } = this;
    byId("node-method").hidden = tree.isGroup(node);
    if (tree.isGroup(node)) return;
    const nodes = whole.nodesOf(Uint8Array.from(whole.frames, (_, frame) => frame === tree.frame[node]));
    byId("node-method").replaceChildren(
      `The method is reached by ${countedOwners(whole.ownersOfAny(nodes))}, `,
      `along ${counted(nodes.length, "chain")} of calls `,
      this.listButton(`method:${tree.name(node)}`),
    );
  }

  listOwners(node, owners) {
    const running = owners.filter((owner) => owner.runs).length;
    const choose = ({ name }) => this.address.jump("calls", { test: name, zoom: "" });
    owners.sort((a, b) => b.runs - a.runs || a.ms - b.ms);
    byId("node-reach").replaceChildren(
      this.tree.isGroup(node) ? "Called directly by " : "This one chain is taken by ",
      `${countedOwners(owners)}, of which the plan runs ${formatCount(running)} `,
      this.listButton(`chain:${this.tree.keyOf(node)}`),
    );
    byId("node-tests").replaceChildren(
      ...owners.slice(0, LISTED_OWNERS).map((owner) =>
        element(
          "li",
          {},
          owner.runs ? badge("runs", "runs") : badge("skipped"),
          nameButton(withoutPackages(owner.name), owner.name, () => choose(owner)),
          quiet(`${owner.setup ? " set-up," : ""} ${formatTime(owner.ms)}`),
        ),
      ),
      owners.length > LISTED_OWNERS
        ? element("li", {}, quiet(`and ${formatCount(owners.length - LISTED_OWNERS)} more`))
        : "",
    );
  }
}
