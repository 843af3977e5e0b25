// The wiring between the sections.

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
  const owners = [...report.tests, ...report.setups.map((setup) => ({ ...setup, setup: true }))];
  const tree = await CallTree.decode(byId("tree-data").textContent, owners);
  const [address, links] = [new Address(), new Links(tree)];
  showRisks(report, links);
  if (report.changes) showChanges(report, links);
  const treeView = new TreeView(tree, address);
  const hotspots = new HotspotView(report, address, links);
  const table = new TestTable(report, address, {
    method: (text) => treeView.listOfMatches(text),
    chain: (key) => treeView.listOfChain(key),
    hot: (text) => hotspots.listOf(text),
  });
  address.follow((view) => {
    hotspots.show(view);
    treeView.show(view);
    table.show(view);
  });
  followTheme(() => treeView.changeTheme());
  document.body.dataset.state = "ready";
}

start().catch((error) => {
  byId("headline").textContent = `This report cannot be shown: ${error.message}`;
  document.body.dataset.state = "broken";
  throw error;
});
