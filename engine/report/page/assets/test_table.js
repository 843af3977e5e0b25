// The table of tests. One page of rows exists at a time, however long the suite is.

const PAGE_ROWS = 50;

const TEST_KINDS = {
  "": ["All tests", () => true],
  run: ["Run by the plan", (test) => test.runs],
  skipped: ["Skipped by the plan", (test) => !test.runs],
  uncovered: ["Skipped but not covered", (test) => test.missed > 0],
  trouble: ["Failed, flaky or incomplete", (test) => test.trouble],
  slower: ["Slower by more than noise", (test) => test.slower],
};

// The view of a whole list, such as "method:Cart.add".
const listView = (list) => ({ list, q: "", show: "", page: "" });

// In the address: the `list` that it is narrowed to, the search `q`, the kind to `show`, `sort` and `page`.
class TestTable {
  // By the word before a list's colon, `lists` has a function from the rest to {label, tests}, or to null.
  constructor(report, address, lists) {
    Object.assign(this, { report, address, lists, shown: {} });
    this.columns = this.makeColumns();
    byId("test-columns").append(...this.columns.map((column) => column.header));
    const explained = this.columns.filter((column) => column.help);
    byId("test-help").append(...explained.flatMap(({ title, help }) => [element("b", {}, title), ` ${help} `]));
    const kinds = Object.keys(TEST_KINDS).filter((kind) => kind !== "slower" || report.changes);
    byId("test-kind").append(...kinds.map((value) => element("option", { value })));
    const on = (id, event, action) => byId(id).addEventListener(event, ({ target }) => action(target.value));
    on("test-kind", "change", (show) => address.go("tests", { show, page: "" }));
    on("test-search", "input", (text) => address.amend("tests", { q: text.trim(), page: "" }));
    on("test-list", "click", () => address.jump("tests", { list: "", page: "" }));
    on("test-previous", "click", () => this.turnTo(this.page - 1));
    on("test-next", "click", () => this.turnTo(this.page + 1));
  }

  makeColumns() {
    const { noun, nights } = this.report;
    const count = (title, key, help) => ({
      title,
      help,
      number: true,
      key: (test) => test[key],
      cell: (test) => formatCount(test[key]),
    });
    const growth = ({ history }) =>
      history.at(-1) - (history.findLast((ms, i) => ms !== null && i < history.length - 1) ?? 0);
    const columns = [
      { title: "Test", key: (test) => test.name, cell: (test) => this.nameCell(test) },
      { title: "Time", number: true, key: (test) => test.ms, cell: (test) => formatTime(test.ms) },
      nights.length > 1 && {
        title: "Trend",
        number: true,
        help: "is the time in each recording, red if the test got slower by more than noise.",
        key: growth,
        cell: (test) => sparkline(test.history, test.slower),
      },
      count(capitalized(plural(noun)), "covers"),
      count("Unique", "unique", `counts the test's ${plural(noun)} that no other test covers.`),
      {
        title: "Plan",
        key: (test) => test.position ?? Number.MAX_VALUE,
        cell: (test) => this.planCell(test),
      },
    ].filter(Boolean);
    for (const column of columns) {
      column.header = element(
        "th",
        { scope: "col", class: column.number ? "number" : "" },
        element(
          "button",
          { type: "button", class: "link", onclick: () => this.sortBy(column) },
          column.title,
        ),
      );
    }
    return columns;
  }

  testButton(test) {
    const ownView = { test: test.name, node: "", zoom: "" };
    return nameButton(withoutPackages(test.name), test.name, () => this.address.jump("calls", ownView));
  }

  nameCell(test) {
    const troubles = [test.trouble, test.slower && "slower"].filter(Boolean);
    return [...troubles.map((trouble) => badge(trouble, "trouble")), this.testButton(test)];
  }

  planCell(test) {
    if (test.runs) return [badge("runs", "runs"), quiet(test.why)];
    const verdict = test.missed
      ? [badge("skipped", "trouble"), `loses ${counted(test.missed, this.report.noun)}; `]
      : [badge("skipped")];
    const covering = test.covered_by.map((index) => this.report.tests[index]);
    if (covering.length === 0)
      return [...verdict, quiet(test.missed ? "no kept test stands in" : "nothing to cover")];
    const lead = test.missed ? "the rest covered by " : "covered by ";
    if (covering.length === 1) return [...verdict, quiet(lead), this.testButton(covering[0])];
    return element(
      "details",
      {},
      element("summary", {}, verdict, quiet(lead + counted(covering.length, "test"))),
      element(
        "ul",
        {},
        covering.map((other) => element("li", {}, this.testButton(other))),
      ),
    );
  }

  sortBy(column) {
    const previous = column.header.getAttribute("aria-sort");
    const descending = previous ? previous === "ascending" : Boolean(column.number);
    this.address.go("tests", { sort: `${descending ? "-" : ""}${column.title.toLowerCase()}`, page: "" });
  }

  turnTo(page) {
    if (page < 0 || page > this.lastPage) return;
    this.address.go("tests", { page: page ? `${page + 1}` : "" });
    byId("tests").scrollIntoView();
  }

  show({ list = "", q = "", show = "", sort = "", page = "" }) {
    const { shown } = this;
    const view = (this.shown = { list, q, show, sort, page });
    if (Object.keys(view).every((key) => view[key] === shown[key])) return;
    if (sort !== shown.sort) this.sort(sort);
    if (list !== shown.list) this.narrow(list);
    setSearchBox("test-search", q);
    this.showPage(this.filter(q.toLowerCase(), show), (parseInt(page, 10) || 1) - 1);
  }

  // `order` is a column's title, after a minus if the largest come first.
  sort(order) {
    const named = this.columns.find(({ title }) => title.toLowerCase() === order.replace(/^-/, ""));
    const column = named ?? this.columns[1];
    const sign = !named || order.startsWith("-") ? -1 : 1;
    for (const { header } of this.columns) header.removeAttribute("aria-sort");
    column.header.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
    this.sorted = this.report.tests
      .map((test) => [column.key(test), test])
      .sort(([a], [b]) => (a < b ? -sign : a > b ? sign : 0))
      .map(([, test]) => test);
  }

  narrow(name) {
    const [, kind, argument] = /^(\w*):?(.*)$/s.exec(name);
    const list = Object.hasOwn(this.lists, kind) && this.lists[kind](argument);
    this.listed = name ? new Set(list ? list.tests : []) : null;
    byId("test-list").hidden = !name;
    byId("test-list").textContent = `${list ? list.label : "A list that is not in this recording"} ✕`;
  }

  // The menu counts each kind among the tests that the list and the search leave.
  filter(text, kind) {
    const tests = this.sorted.filter(
      (test) => (!this.listed || this.listed.has(test)) && test.name.toLowerCase().includes(text),
    );
    const menu = byId("test-kind");
    for (const option of menu.options) {
      const [label, holds] = TEST_KINDS[option.value];
      const isNarrowed = !option.value && (this.listed || text);
      option.textContent = `${isNarrowed ? "All that match" : label} (${formatCount(tests.filter(holds).length)})`;
    }
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === kind));
    return tests.filter(TEST_KINDS[menu.value][1]);
  }

  showPage(matching, page) {
    const { length } = matching;
    this.lastPage = Math.max(0, Math.ceil(length / PAGE_ROWS) - 1);
    this.page = Math.max(0, Math.min(page, this.lastPage));
    const first = this.page * PAGE_ROWS;
    const tests = matching.slice(first, first + PAGE_ROWS);
    byId("test-rows").replaceChildren(
      ...tests.map((test) =>
        element(
          "tr",
          {},
          this.columns.map((column) =>
            element("td", { class: column.number ? "number" : "", "data-title": column.title }, column.cell(test)),
          ),
        ),
      ),
    );
    byId("test-range").textContent = length
      ? `${formatCount(first + 1)} to ${formatCount(first + tests.length)} of ${counted(length, "test")}`
      : "No test matches";
    setEnabled("test-previous", this.page > 0);
    setEnabled("test-next", this.page < this.lastPage);
  }
}
