// Line charts in SVG, whose values can be read with the mouse or the arrow keys.

// Round values from 0 that reach `most` in about four steps.
function roundTicks(most, least = 0) {
  const rough = Math.max(most / 4, least) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, i) => i * step);
}

function timeTicks(mostMs) {
  const unit = mostMs >= 8 * 3600e3 ? 3600e3 : mostMs >= 240e3 ? 60e3 : 1;
  return roundTicks(mostMs / unit).map((tick) => tick * unit);
}

// An axis is {most, ticks, format}; a line is {points, dots, style, steps}. `stops` are the x values that `describe` reads.
function drawChart(holder, { label, height, x, y, lines, stops, describe }) {
  const width = holder.clientWidth;
  const [left, right, top, bottom] = [50, width - 20, 10, height - 22];
  const toX = (value) => left + ((right - left) * value) / (x.most || 1);
  const toY = (value) => bottom - ((bottom - top) * value) / (y.most || 1);
  const trace = ({ points, steps }) =>
    points
      .map(([a, b], i) => `${i ? (steps ? "H" : "L") : "M"}${toX(a)}${i && steps ? "V" : ","}${toY(b)}`)
      .join("");
  const cursor = shape("line", { class: "cursor", y1: top, y2: bottom, visibility: "hidden" });
  const svg = shape(
    "svg",
    { width, height, tabindex: 0, role: "img", "aria-label": label },
    y.ticks.flatMap((tick) => [
      shape("line", { class: "grid", x1: left, x2: right, y1: toY(tick), y2: toY(tick) }),
      shape("text", { x: left - 6, y: toY(tick) + 4, "text-anchor": "end" }, y.format(tick)),
    ]),
    x.ticks.map((tick) =>
      shape("text", { x: toX(tick), y: height - 5, "text-anchor": "middle" }, x.format(tick)),
    ),
    lines.map((line) => shape("path", { class: `line ${line.style ?? ""}`, d: trace(line) })),
    lines
      .flatMap((line) => line.dots ?? [])
      .map(([a, b]) => shape("circle", { class: "dot", cx: toX(a), cy: toY(b), r: 2.5 })),
    cursor,
  );
  addReadout(svg, cursor, stops.map(toX), (stop) => describe(stops[stop]));
  holder.replaceChildren(svg);
}

function addReadout(svg, cursor, places, describe) {
  let current = 0;
  const show = (stop) => {
    current = Math.max(0, Math.min(places.length - 1, stop));
    fill(cursor, { x1: places[current], x2: places[current], visibility: "visible" }, []);
    const { left, top } = svg.getBoundingClientRect();
    showTooltip(left + places[current], top + 20, describe(current));
  };
  const hide = () => {
    cursor.setAttribute("visibility", "hidden");
    hideTooltip();
  };
  const halfStep = (places[1] - places[0]) / 2;
  fill(
    svg,
    {
      onmousemove: (event) =>
        show(firstIndex(0, places.length, (i) => places[i] + halfStep >= event.offsetX)),
      onkeydown: (event) => event.key in ARROW_STEPS && show(current + ARROW_STEPS[event.key]),
      onmouseleave: hide,
      onblur: hide,
    },
    [],
  );
}

const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

function drawCurves(report) {
  const [original, planned] = [report.suite.curve, report.plan.curve];
  const { requirements, ms } = report.suite;
  const coveredAt = (points, time) => points[firstIndex(0, points.length, (i) => points[i][0] > time) - 1][1];
  const share = (points, time) => formatShare(coveredAt(points, time), requirements);
  byId("curve-legend").append(legendEntry("accent", "planned order"), legendEntry("quiet", "original order"));
  followWidth(byId("curves"), () =>
    drawChart(byId("curves"), {
      label: `Share of ${plural(report.noun)} covered as time passes, in the planned and the original order`,
      height: 210,
      x: { most: ms, ticks: timeTicks(ms).filter((tick) => tick <= ms), format: formatTime },
      y: {
        most: requirements,
        ticks: [0, 1, 2, 3, 4].map((i) => (i * requirements) / 4),
        format: (v) => formatShare(v, requirements),
      },
      lines: [
        { points: original, style: "original", steps: true },
        { points: planned, steps: true, dots: planned.slice(-1) },
      ],
      stops: Array.from({ length: 101 }, (_, i) => (ms * i) / 100),
      describe: (time) => [
        `After ${formatTime(time)}`,
        `planned order ${share(planned, time)}`,
        `original order ${share(original, time)}`,
      ],
    }),
  );
}

function drawTrends(nights) {
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const measures = [
    ["Time without class loading", "ms"],
    ["Tests", "tests"],
    ["Call paths", "paths"],
    ["Failed or flaky", "troubled"],
  ];
  const withinADay = Math.abs(nights.at(-1).started_ms - nights[0].started_ms) < 20 * 3600e3;
  const day = (i) =>
    nights[i].started_ms
      ? formatDate(nights[i].started_ms).slice(...(withinADay ? [11, 16] : [5, 10]))
      : `${i + 1}`;
  const drawings = measures.map(([label, key]) => {
    const points = nights.map((night, i) => [i, night[key]]).filter(([, value]) => value !== null);
    const most = Math.max(0, ...points.map(([, value]) => value));
    const [format, ticks] = key === "ms" ? [formatTime, timeTicks(most)] : [formatCount, roundTicks(most, 1)];
    const show = (value) => (value === null ? "not recorded" : format(value));
    const holder = element("div", { class: "chart" });
    byId("trends").append(
      element(
        "figure",
        {},
        element("figcaption", {}, quiet(label), element("b", {}, show(nights.at(-1)[key]))),
        holder,
      ),
    );
    return () =>
      followWidth(holder, () =>
        drawChart(holder, {
          label: `${label} in each recording: ${nights.map((night) => show(night[key])).join(", ")}`,
          height: 110,
          x: { most: nights.length - 1, ticks: [0, nights.length - 1], format: day },
          y: { most: ticks.at(-1), ticks: [0, ticks.at(-1)], format: key === "ms" ? formatTime : compact },
          lines: [{ points, dots: points }],
          stops: nights.map((_, i) => i),
          describe: (i) => [nights[i].name, show(nights[i][key])],
        }),
      );
  });
  // Widths are known only when every figure is in the grid.
  drawings.forEach((draw) => draw());
}

function sparkline(values, isSlower) {
  const most = Math.max(...values) || 1;
  const points = values.flatMap((value, i) =>
    value === null ? [] : [`${2 + (68 * i) / (values.length - 1)},${15 - (13 * value) / most}`],
  );
  const label = values.map((value) => (value === null ? "not run" : formatTime(value))).join(", ");
  return shape(
    "svg",
    { width: 72, height: 17, role: "img" },
    shape("title", {}, label),
    shape("polyline", { class: `line ${isSlower ? "slower" : "noise"}`, points: points.join(" ") }),
  );
}
