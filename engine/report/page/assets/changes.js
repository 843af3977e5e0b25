// What changed since the earlier recordings, and whether it is more than noise.

const LEAST_EARLIER_NIGHTS = 4;
const LEAST_REAL_CHANGE = 0.05;

const sum = (values) => values.reduce((total, value) => total + value, 0);

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

// The least-squares line: how much it rises from the first value to the last, and its slope in standard errors.
function driftOf(values) {
  const [middle, mean] = [(values.length - 1) / 2, sum(values) / values.length];
  const spread = sum(values.map((_, i) => (i - middle) ** 2));
  const slope = sum(values.map((value, i) => (i - middle) * value)) / spread;
  const residue = sum(values.map((value, i) => (value - mean - slope * (i - middle)) ** 2));
  const error = Math.sqrt(residue / (values.length - 2) / spread);
  return { rise: slope * (values.length - 1), errors: Math.abs(slope) / error };
}

// A steady drift widens the scatter that a single night is held against, so it is looked for first.
function judgeTrend(times, deviations) {
  const earlier = times.slice(0, -1);
  const usual = median(earlier);
  const change = times.at(-1) - usual;
  const size = change && usual ? `${change > 0 ? "Up" : "Down"} ${formatShare(Math.abs(change), usual)}` : "";
  const lead = size ? `${size} on the usual ${formatTime(usual)}` : `The usual time is ${formatTime(usual)}`;
  if (earlier.length < LEAST_EARLIER_NIGHTS)
    return `${lead}. It takes ${LEAST_EARLIER_NIGHTS + 1} recordings to tell a trend from noise.`;
  const isReal = (amount, errors) => Math.abs(amount) >= LEAST_REAL_CHANGE * usual && errors >= deviations;
  const { rise, errors } = driftOf(times);
  if (isReal(rise, errors)) return `${lead}, and ${rise > 0 ? "rising" : "falling"} steadily: more than noise.`;
  const scatter = Math.sqrt(sum(earlier.map((ms) => (ms - usual) ** 2)) / (earlier.length - 1));
  return `${lead}: ${isReal(change, Math.abs(change) / scatter) ? "more than" : "within"} the noise.`;
}

function slowerVerdict({ slower_tests: tests, slower_classes: classes }) {
  const slower = [tests && counted(tests, "test"), classes && counted(classes, "class")].filter(Boolean);
  return `${slower.join(" and ") || "No test"} got slower by more than noise.`;
}

// `outline` is what `coppice diff` prints: see outline.h.
function showChanges({ changes, nights }, links) {
  const spansOf = (line) => line.spans.map(({ text, name }) => (name === null ? text : links.to(name, text)));
  let holder = byId("outline");
  for (const line of changes.outline) {
    if (line.role === "title") {
      byId("verdict").append(...spansOf(line), changes.failed ? "" : `. ${slowerVerdict(changes)}`);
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
  byId("slower").append(
    element("b", {}, slowerVerdict(changes)),
    ` That takes at least ${changes.ratio} times the usual time, and ${formatTime(changes.least_ms)} more.`,
  );
  const times = nights.map((night) => night.ms);
  byId("noise").append(element("b", {}, "Time without class loading: "), judgeTrend(times, changes.deviations));
  byId("verdict").classList.toggle("failed", changes.failed);
  for (const id of ["changes", "changes-link", "verdict"]) byId(id).hidden = false;
  drawTrends(nights);
}
