// The summary and the changes, and the wiring between the sections.

function showHeadline({ suite, plan, noun }) {
  const strong = (text) => element("em", {}, text);
  const coverage =
    plan.covered === suite.requirements
      ? `the same ${plural(noun)}`
      : `${formatShare(plan.covered, suite.requirements)} of the ${plural(noun)}`;
  const subject = plan.name === null ? "A reduced suite" : "The plan";
  if (plan.tests < suite.tests) {
    const saved = formatShare(Math.max(0, suite.ms - plan.ms), suite.ms);
    byId("headline").append(`${subject} saves `, strong(saved), ` of the test time and covers ${coverage}`);
  } else if (plan.name === null) {
    byId("headline").append(`Every test is needed to cover ${coverage}`);
  } else {
    const [planned, original] = [plan.ms_to_90, suite.ms_to_90].map(formatTime);
    byId("headline").append(
      `The plan covers 90% of the ${plural(noun)} after `,
      strong(planned),
      `, against ${original}`,
    );
  }
}

function showSummary(report) {
  const { suite, plan, noun, nights } = report;
  const newest = nights.at(-1);
  document.title = `Coppice: ${newest.name}`;
  byId("subject").textContent = [newest.name, newest.started_ms && formatDate(newest.started_ms)]
    .filter(Boolean)
    .join(" · ");
  showHeadline(report);
  const code = (text) => element("span", { class: "name" }, text);
  byId("standfirst").append(
    ...(plan.name === null
      ? ["No plan was given, so this is the one that ", code("coppice reduce"), " makes."]
      : [code(plan.name), ", judged on this recording."]),
    " Times are as recorded, with class set-up.",
  );
  const figure = (label, part, whole, format) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", {}, element("b", {}, format(part)), quiet(`of ${format(whole)}`)),
    );
  byId("figures").append(
    figure("Test time", plan.ms, suite.ms, formatTime),
    figure("Tests run", plan.tests, suite.tests, formatCount),
    figure(
      `${noun[0].toUpperCase()}${plural(noun).slice(1)} covered`,
      plan.covered,
      suite.requirements,
      formatCount,
    ),
  );
}

// `outline` is what `coppice diff` prints: see outline.h.
function showChanges({ outline, failed }) {
  const spansOf = (line) =>
    line.spans.map((span) => (span.name ? element("span", { class: "name" }, span.text) : span.text));
  let holder = byId("outline");
  for (const line of outline) {
    if (line.role === "title") {
      byId("verdict").append(...spansOf(line));
    } else if (line.role === "heading" || line.role === "alarm") {
      holder = element(
        "details",
        line.role === "alarm" ? { open: "" } : {},
        element("summary", { class: line.role }, spansOf(line)),
      );
      byId("outline").append(holder);
    } else {
      holder.append(element("p", { class: line.role }, spansOf(line)));
    }
  }
  byId("verdict").classList.toggle("failed", failed);
  for (const id of ["changes", "changes-link", "verdict"]) byId(id).hidden = false;
}

function followTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const update = () => {
    byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
    onChange();
  };
  byId("theme").addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    update();
  });
  system.addEventListener("change", update);
  update();
}

async function start() {
  const report = JSON.parse(byId("report-data").textContent);
  showSummary(report);
  drawCurves(report);
  if (report.changes) {
    showChanges(report.changes);
    drawTrends(report.nights);
  }
  const owners = [...report.tests, ...report.setups.map((setup) => ({ ...setup, setup: true }))];
  const tree = await CallTree.decode(byId("tree-data").textContent, owners);
  const table = new TestTable(report, { showInTree: (test) => view.showOwner(test) });
  const view = new TreeView(tree, { listTests: (tests, label) => table.showOnly(tests, label) });
  followTheme(() => view.changeTheme());
  document.body.dataset.state = "ready";
}

start().catch((error) => {
  byId("headline").textContent = `This report cannot be shown: ${error.message}`;
  document.body.dataset.state = "broken";
  throw error;
});
