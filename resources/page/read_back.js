// The expert's own bands and chips in words. Nothing is fitted, so nothing is said that they did not say.

function rising(group, values) {
  const given = group.entries.filter((entry) => entry.field in values).sort((a, b) => a.rank - b.rank);
  const isOrdered = given.every((entry) => !disorder(group, entry, values));
  return isOrdered ? given.map((entry) => ({ ...entry, value: values[entry.field] })) : [];
}

// From each marker to the next, with the chance between them if both stand at a level.
function stretches(group, values) {
  const points = rising(group, values);
  return points.slice(1).map((high, index) => {
    const low = points[index];
    const chance = !low.counted && low.level && high.level && high.level - low.level;
    return { low: low.value, high: high.value, chance, outer: low.optional || high.optional };
  });
}

function asFrequency(chance) {
  const total = [2, 3, 4, 5, 10, 20].find((n) => Math.abs(Math.round(chance * n) - chance * n) < 1e-9);
  return total ? frequency(chance) : percent(chance, 3);
}

// One count, or a run of them.
const runOf = (low, high, axis, write = stated) =>
  (low === high ? write(high, axis) : say("fromTo", { low: bare(low, axis), high: write(high, axis) }));

// What is said once a lump is ruled out opens by saying so.
const supposing = (group, [first, ...rest]) => (first ? [[group.supposing, first].filter(Boolean).join(" "), ...rest] : []);

function lineInWords(group, values) {
  const [axis] = group.axes;
  const points = rising(group, values).filter((point) => point.level);
  if (points.length < 2 || points.length < group.entries.filter((entry) => entry.level).length) return [];
  const [low, high] = [points[0], points.at(-1)];
  if (axis.counted) return [say("betweenCounts", { chance: asFrequency(high.level - low.level), counts: runOf(low.value, high.value, axis) })];
  const [from, to] = [low, high].map((point) => stated(point.value, point));
  const said = [say("between", { chance: asFrequency(high.level - low.level), low: from, high: to })];
  if (axis.reference) {
    const { value, label } = axis.reference;
    const under = points.findLast((point) => point.value <= value);
    const over = points.find((point) => point.value >= value);
    const [least, most] = [under, over].map((point) => point && percent(point.level, 3));
    const word = !under ? "referenceUnder" : !over ? "referenceOver" : under === over ? "referenceAt" : "referenceBetween";
    said.push(say(word, { least, most, reference: label }));
  }
  return said;
}

function chipsInWords({ entries, edges, axes: [axis] }, values) {
  const counts = entries.map((entry) => values[entry.field] ?? 0);
  const sum = (some) => some.reduce((a, b) => a + b, 0);
  if (!sum(counts)) return [];
  const ends = [edges[counts.findIndex(Boolean)], edges[counts.findLastIndex(Boolean) + 1]];
  if (axis.counted) return [say("chipsOnCounts", { counts: runOf(ends[0] + 0.5, ends[1] - 0.5, axis) })];
  const [low, high] = ends.map((end) => stated(end, axis));
  const split = edges.indexOf(axis.reference?.value);
  const most = split >= 0 && percent(sum(counts.slice(0, split)) / sum(counts), 2);
  return [say("allChips", { low, high }), most && say("referenceAt", { most, reference: axis.reference.label })];
}

// One line for each value that was given, for the review.
function answerInWords(topic, answer) {
  return groupsOf(topic, answer).flatMap((group) => [...group.entries].sort((a, b) => a.rank - b.rank)
    .filter((entry) => entry.field in answer.values || entry.field in answer.typed)
    .map((entry) => {
      const value = answer.values[entry.field];
      return [entry.label, value === undefined ? answer.typed[entry.field] : stated(value, entry)];
    }));
}
