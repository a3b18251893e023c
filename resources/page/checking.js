// What is wrong or missing in an answer, from its entries' own bounds and order.

function outOfBounds(entry, value) {
  if (entry.measure === "count" && !(Number.isInteger(value) && value >= 0 && value <= 1e9)) return say("wholeNumber");
  if (entry.counted && !Number.isInteger(value)) return say("notWhole", { value: bare(value, entry) });
  if (entry.measure === "amount" && value <= 0) return say("aboveZero");
  if (value < (entry.lower ?? value)) return say("atLeast", { limit: withUnit(entry.lower, entry) });
  if (value > (entry.upper ?? value)) return say("atMost", { limit: withUnit(entry.upper, entry) });
  return value && !(Math.abs(value) >= 1e-100 && Math.abs(value) <= 1e100) ? say("sizes") : "";
}

const held = (number, { factor }) => (factor === 1 ? number : tidied(number / factor));

// What a typed text comes to: {value}, as the answer holds it, or {problem}.
function readTyped(entry, text) {
  try {
    const value = entry.bare ? parseProbability(text) : held(parseNumber(text, entry.unit), entry);
    const problem = outOfBounds(entry, value);
    return problem ? { problem } : { value };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.message };
    throw error;
  }
}

function disorder(group, entry, values, strictly = false) {
  const value = values[entry.field];
  for (const other of group.entries) {
    const gap = (value - values[other.field]) * Math.sign(entry.rank - other.rank);
    if (other !== entry && (gap < 0 || (strictly && gap === 0 && !entry.counted))) {
      const gaps = { value: stated(values[other.field], other), label: other.label };
      const [low, high] = entry.counted ? ["notBelow", "notAbove"] : ["mustBeAbove", "mustBeBelow"];
      return say(other.rank < entry.rank ? low : high, gaps);
    }
  }
  return "";
}

function entryProblem(group, entry, answer) {
  if (entry.field in answer.values) return group.edges ? "" : disorder(group, entry, answer.values);
  return entry.field in answer.typed ? readTyped(entry, answer.typed[entry.field]).problem : "";
}

const applies = (group, { values }) => group.onlyIf.every(([field, among, isSo]) => among.includes(values[field]) === isSo);

const groupsOf = (topic, answer) => topic.groups.filter((group) => applies(group, answer));

function sharesTotal(topic, answer) {
  return tidied(topic.shares.reduce((sum, field) => sum + (answer.values[field] ?? 0), 0), 12);
}

// Why the answer is not finished; empty if it is.
function shortfall(topic, answer) {
  for (const group of groupsOf(topic, answer)) for (const entry of group.entries) {
    const problem = entryProblem(group, entry, answer);
    if (problem) return say("labelled", { label: entry.label, value: problem });
  }
  const missing = groupsOf(topic, answer).flatMap((group) => group.entries)
    .filter((entry) => !entry.optional && !(entry.field in answer.values));
  if (missing.length) return say("stillToGive", { entries: [...new Set(missing.map((entry) => say("quoted", entry)))].join(", ") });
  const isOff = topic.shares.length && Math.abs(sharesTotal(topic, answer) - 1) > PAGE.slack;
  return isOff ? say("makeWhole") : "";
}

function statusOf(topic) {
  const answer = draft.answer(topic);
  if (answer.declined) return "declined";
  if (answer.kept) return answer.approved ? "approved" : "kept";
  if (!Object.keys({ ...answer.values, ...answer.typed }).length) return topic.earlier ? "stands" : "unanswered";
  return shortfall(topic, answer) ? "unfinished" : "answered";
}

const isFinished = (topic) => ["declined", "approved", "kept", "answered"].includes(statusOf(topic));
