// The table of tests. One page of rows exists at a time, however long the suite is.

const PAGE_ROWS = 50;

const TEST_KINDS = [
  ["All tests", () => true],
  ["Run by the plan", (test) => test.runs],
  ["Skipped by the plan", (test) => !test.runs],
  ["Skipped but not covered", (test) => test.missed > 0],
  ["Failed, flaky or incomplete", (test) => test.trouble],
];

class TestTable {
  constructor(report, actions) {
    Object.assign(this, { report, actions, page: 0, reaching: null });
    this.columns = this.makeColumns();
    byId("test-columns").append(...this.columns.map((column) => column.header));
    byId("test-kind").append(
      ...TEST_KINDS.map(([label, holds]) =>
        element("option", {}, `${label} (${formatCount(report.tests.filter(holds).length)})`),
      ),
    );
    byId("test-kind").addEventListener("change", () => this.filter());
    byId("test-search").addEventListener("input", () => this.filter());
    byId("test-node").addEventListener("click", () => this.showOnly(null));
    byId("test-previous").addEventListener("click", () => this.turnTo(this.page - 1));
    byId("test-next").addEventListener("click", () => this.turnTo(this.page + 1));
    this.sortBy(this.columns[1]);
  }

  makeColumns() {
    const { noun, nights } = this.report;
    const count = (title, key) => ({
      title,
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
        key: growth,
        cell: (test) => sparkline(test.history),
      },
      count(`${noun[0].toUpperCase()}${plural(noun).slice(1)}`, "covers"),
      count("Unique", "unique"),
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
    return nameButton(withoutPackages(test.name), test.name, () => this.actions.showInTree(test));
  }

  nameCell(test) {
    return [test.trouble && badge(test.trouble, "trouble"), this.testButton(test)];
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
    for (const { header } of this.columns) header.removeAttribute("aria-sort");
    column.header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const sign = descending ? -1 : 1;
    this.sorted = this.report.tests
      .map((test) => [column.key(test), test])
      .sort(([a], [b]) => (a < b ? -sign : a > b ? sign : 0))
      .map(([, test]) => test);
    this.filter();
  }

  // Narrows the table to a set of tests, until the button that says `label` is pressed.
  showOnly(tests, label) {
    this.reaching = tests && new Set(tests);
    byId("test-node").hidden = !tests;
    byId("test-node").textContent = `${label} ✕`;
    byId("test-search").value = "";
    byId("test-kind").selectedIndex = 0;
    this.filter();
    byId("tests").scrollIntoView();
    byId("test-search").focus();
  }

  filter() {
    const text = byId("test-search").value.trim().toLowerCase();
    const [, holds] = TEST_KINDS[byId("test-kind").selectedIndex];
    this.shown = this.sorted.filter(
      (test) =>
        holds(test) && (!this.reaching || this.reaching.has(test)) && test.name.toLowerCase().includes(text),
    );
    this.turnTo(0);
  }

  turnTo(page) {
    const { length } = this.shown;
    const last = Math.max(0, Math.ceil(length / PAGE_ROWS) - 1);
    this.page = Math.max(0, Math.min(page, last));
    const first = this.page * PAGE_ROWS;
    const tests = this.shown.slice(first, first + PAGE_ROWS);
    byId("test-rows").replaceChildren(
      ...tests.map((test) =>
        element(
          "tr",
          {},
          this.columns.map((column) =>
            element("td", { class: column.number ? "number" : "" }, column.cell(test)),
          ),
        ),
      ),
    );
    byId("test-range").textContent = length
      ? `${formatCount(first + 1)} to ${formatCount(first + tests.length)} of ${counted(length, "test")}`
      : "No test matches";
    // Not `disabled`, which would drop the keyboard's focus.
    byId("test-previous").setAttribute("aria-disabled", this.page === 0);
    byId("test-next").setAttribute("aria-disabled", this.page === last);
  }
}
