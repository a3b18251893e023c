// A later round: the expert's earlier answer with its curve, and what the facilitator revealed.

function curveShape(scale, values) {
  // The values stand at known levels, so each step's height is its chance over its width.
  const points = values.slice(1).map((value, index) => {
    const [from, to] = [values[index], value].map((one) => scale.position(one));
    return [(from + to) / 2, (PAGE.curveLevels[index + 1] - PAGE.curveLevels[index]) / (to - from)];
  }).filter(([at, height]) => at >= 0 && at <= 1 && Number.isFinite(height));
  if (!points.length) return null;
  const peak = Math.max(...points.map(([, height]) => height));
  const outline = [[points[0][0], 0], ...points, [points.at(-1)[0], 0]];
  const corners = outline.map(([at, height]) => `${across(at)} ${across(1 - height / peak)}`);
  return el(".curve", { style: { clipPath: `polygon(${corners.join()})` } });
}

// Each bar has its two ends and its height.
function barsShape(scale, given) {
  const bars = given.map(([from, to, height]) => [scale.place(from), scale.place(to), height]);
  const peak = Math.max(...bars.map(([, , height]) => height));
  const corners = bars.flatMap(([from, to, height]) => [[from, 0], [from, height], [to, height], [to, 0]]);
  const outline = corners.map(([at, height]) => `${across(at)} ${across(1 - height / peak)}`);
  return el(".curve", { style: { clipPath: `polygon(${outline.join()})` } });
}

function interval(scale, { code, values, own }) {
  const [lowest, low, middle, high, highest] = values.map((value) => scale.place(value));
  const bar = (style, from, to) => el(style, { style: { left: across(from), width: across(to - from) } });
  return el(own ? ".interval.own" : ".interval", el("span", code), bar(".whisker", lowest, highest), bar(".body", low, high), bar(".middle", middle, middle));
}

function comparison({ label, axis, curve, bars, lumps, rows }) {
  const shown = [...rows.flatMap((row) => row.values), ...lumps.map(([at]) => at), ...(bars ? [bars[0][0], bars.at(-1)[1]] : []),
    ...(curve ? [curve[2], curve.at(-3)] : [])];
  const scale = Scale.around(bars ? { ...axis, lower: axis.lower - 0.5 } : axis, [...shown, ...(axis.reference ? [axis.reference.value] : [])], 0.08) ?? Scale.whole(axis);
  if (!scale) return null;
  const marks = el(".marks");
  const spikes = lumps.map(([at, chance]) => el(".spike", { style: { left: across(scale.place(at)) } }, el("span", chance)));
  const plot = el(".plot", { role: "img", "aria-label": label || say("earlierFigure") },
    marks, bars ? barsShape(scale, bars) : curve && curveShape(scale, curve), spikes, rows.map((row) => interval(scale, row)));
  onWidth(plot, () => fill(marks, ruler(scale, plot.clientWidth, axis.reference)));
  return el("figure.comparison", label && el("h3", { dir: "auto" }, label), plot, el("figcaption.muted", axis.caption));
}

function lookingBack({ earlier, others, figures }) {
  if (!earlier && !others.length) return null;
  const hasBars = figures.some(({ rows }) => rows.some(({ values }) => values[1] !== values[3]));
  return el("section.card.back",
    earlier && [el("h2", earlier.title), prose(earlier.said, ".given"), prose(earlier.rationale, ".muted")],
    figures.map(comparison),
    hasBars && el("p.muted", say("barsMean")),
    earlier?.statements.length > 0 && [el("h2", say("curveSays")), el("ul", earlier.statements.map((text) => el("li", text)))],
    others.length > 0 && [el("h2", say("others")), others.map((one) =>
      el(".other", el("strong", { dir: "auto" }, one.code), prose(one.said), prose(one.rationale, ".muted")))]);
}
