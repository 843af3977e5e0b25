// What to fix. The words are those of `coppice show --hotspots`.

const HOTSPOT_TABS = {
  links: "Links",
  methods: "Methods",
  files: "Files",
  state: "Shared state",
  always: "Always run",
  redundant: "Redundant",
  setups: "Set-up",
};

// In the address: `hot`, the list that is shown.
class HotspotView {
  constructor({ hotspots, tests, suite }, address, links) {
    Object.assign(this, { lists: hotspots?.lists ?? [], tests, totalMs: suite.ms, address, links });
    if (!hotspots) return;
    const [lead, ...rest] = hotspots.headline.split("\n");
    byId("hot-headline").append(element("b", {}, lead), ` ${rest.join(" ")}`);
    byId("hot-caveat").textContent = hotspots.caveat ?? "";
    for (const list of this.lists) {
      const onclick = () => address.go("hotspots", { hot: list.key });
      list.tab = element("button", { type: "button", onclick }, HOTSPOT_TABS[list.key]);
      byId("hot-tabs").append(list.tab);
    }
    for (const id of ["hotspots", "hotspots-link"]) byId(id).hidden = false;
  }

  show({ hot }) {
    const { lists } = this;
    const list = lists.find(({ key }) => key === hot) ?? lists.find(({ rows }) => rows.length) ?? lists[0];
    if (list === this.shown) return;
    this.shown = list;
    for (const other of lists) other.tab.setAttribute("aria-pressed", other === list);
    byId("hot-title").textContent = list.title;
    byId("hot-note").textContent = list.rows.length ? list.note : "None found.";
    byId("hot-rows").replaceChildren(...list.rows.map((row) => this.rowOf(list, row)));
    byId("hot-more").textContent = list.more ? `and ${formatCount(list.more)} more; --limit N shows them` : "";
  }

  rowOf({ key }, { name, ms, count, remark }) {
    const onclick = () => this.address.jump("tests", listView(`hot:${key}:${name}`));
    const bar = element("i", { style: `width: ${this.totalMs && (100 * ms) / this.totalMs}%` });
    const isReason = key === "links" || key === "always";
    const title = isReason ? capitalized(name) : this.links.to(name, name);
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, formatTime(ms)), quiet(` ${formatShare(ms, this.totalMs)}`), bar),
      element("div", {}, title, element("p", { class: "quiet" }, remark)),
      element("button", { type: "button", class: "small", title: "List them", onclick }, counted(count, "test")),
    );
  }

  // For the table of tests, from "list:name".
  listOf(text) {
    const [, key, name] = /^(\w*):?(.*)$/s.exec(text);
    const row = this.lists.find((list) => list.key === key)?.rows.find((other) => other.name === name);
    if (!row) return null;
    const isMember = (_, i) => parseInt(row.members[i >> 2] ?? "0", 16) & (1 << (i & 3));
    return { label: `${HOTSPOT_TABS[key]}: ${withoutPackages(name)}`, tests: this.tests.filter(isMember) };
  }
}
