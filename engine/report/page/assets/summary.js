// The first screen: what the plan saves, and what it may miss.

const MEANINGS = {
  path: "A path is one whole chain of calls, from a test down to a method that calls no more of your code.",
  context: "A context is a method together with the chain of calls that led to it.",
  edge: "An edge is a call from one of your methods to another.",
  method: "A method is covered once a test has entered it.",
  branch: "A branch is one way out of a condition or a switch, or into a method or a catch block.",
};

// The loss that is best known, unless the headline has named it already.
function lossClause({ noun, branches, faults }) {
  if (faults?.lost) return ["misses ", formatShare(faults.lost, faults.count), " of the known faults"];
  if (!branches?.lost || noun === "branch") return null;
  return ["leaves out ", formatShare(branches.lost, branches.count), " of the branches"];
}

function showHeadline(report) {
  const { suite, plan, noun } = report;
  const strong = (text, kind = "") => element("em", { class: kind }, text);
  const headline = byId("headline");
  const coverage =
    plan.covered === suite.requirements
      ? `the same ${plural(noun)}`
      : `${formatShare(plan.covered, suite.requirements)} of the ${plural(noun)}`;
  const subject = plan.name === null ? "A reduced suite" : "The plan";
  if (plan.tests < suite.tests) {
    const saved = formatShare(Math.max(0, suite.ms - plan.ms), suite.ms);
    headline.append(`${subject} saves `, strong(saved), ` of the test time and covers ${coverage}`);
    const loss = lossClause(report);
    if (loss) headline.append(`. It ${loss[0]}`, strong(loss[1], "alarm"), loss[2]);
  } else if (plan.name === null) {
    headline.append(`Every test is needed to cover ${coverage}`);
  } else {
    const [planned, original] = [formatTime(plan.ms_to_90), formatTime(suite.ms_to_90)];
    headline.append(`The plan covers 90% of the ${plural(noun)} after `, strong(planned), `, against ${original}`);
  }
}

function showFigures({ suite, plan, noun, branches, faults }) {
  const figure = (label, part, whole, format = formatCount) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", {}, element("b", {}, format(part)), quiet(`of ${format(whole)}`)),
    );
  const kept = (label, loss) => (loss ? figure(label, loss.count - loss.lost, loss.count) : "");
  byId("figures").append(
    figure("Test time", plan.ms, suite.ms, (ms) => formatTime(ms, suite.ms)),
    figure("Tests run", plan.tests, suite.tests),
    figure(`${capitalized(plural(noun))} covered`, plan.covered, suite.requirements),
    kept("Branches covered", noun !== "branch" && branches),
    kept("Known faults found", faults),
  );
}

function showSummary(report) {
  const { plan, criteria, nights } = report;
  const newest = nights.at(-1);
  document.title = `Coppice: ${newest.name}`;
  byId("subject").textContent = [newest.name, newest.started_ms && formatDate(newest.started_ms)]
    .filter(Boolean)
    .join(" · ");
  showHeadline(report);
  const meanings = criteria.map((kind) => MEANINGS[kind]);
  if (criteria.length === 0) meanings.push("A requirement is a word in the matrix's last column.");
  if (criteria.length > 1) meanings.push("Each is a requirement.");
  if (report.depth) meanings.push(`Only the last ${counted(report.depth, "call")} of a chain count.`);
  byId("standfirst").append(
    `${meanings.join(" ")} `,
    ...(plan.name === null
      ? ["No plan was given, so this is the one that ", code("coppice reduce"), " makes."]
      : ["The plan is ", code(plan.name), ", judged on this recording."]),
    " Times are as recorded, with set-up and the loading of classes.",
  );
  showFigures(report);
}

// A sentence that opens into a list, of which `items` may be only the start.
function disclosure(sentence, items, count) {
  const more = count > items.length ? quiet(`and ${formatCount(count - items.length)} more`) : null;
  const rows = [...items, more].filter(Boolean).map((item) => element("li", {}, item));
  return element("details", {}, element("summary", {}, sentence), element("ul", {}, rows));
}

function branchRisk({ branches, criteria }, links) {
  if (!branches) return criteria.length > 0 && "This recording has no branches, so their loss is not known.";
  if (!branches.lost) return "The plan takes every branch that the whole suite takes.";
  return disclosure(
    `The plan leaves ${counted(branches.lost, "branch")} uncovered, in ${counted(branches.method_count, "method")}.`,
    branches.methods.map(({ name, lost }) => [links.to(name), quiet(` ${formatCount(lost)}`)]),
    branches.method_count,
  );
}

function faultRisk({ faults }) {
  if (!faults) return ["No loss was measured: ", code("coppice report --faults"), " does that with PIT's mutants."];
  const sentence =
    `It misses ${formatCount(faults.lost)} of ${counted(faults.count, "known fault")} that the whole suite finds. ` +
    `In the same time the fastest tests miss ${formatCount(faults.fastest_lost)}, ` +
    `and a random choice ${formatCount(Math.round(faults.random_lost))}.`;
  return faults.lost ? disclosure(sentence, faults.names.map(code), faults.lost) : sentence;
}

function showRisks(report, links) {
  const { suite, plan, noun } = report;
  if (plan.tests === suite.tests) return;
  const risks = [
    `A skipped test can fail where the plan passes, since it may check other values on the same ${plural(noun)}.`,
    branchRisk(report, links),
    faultRisk(report),
    !plan.for_faults && [code("coppice reduce --for faults"), " makes a plan that aims to miss fewer faults."],
  ];
  byId("risk-list").append(...risks.filter(Boolean).map((risk) => element("li", {}, risk)));
  byId("risks").hidden = false;
}
