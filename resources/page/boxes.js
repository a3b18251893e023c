// The box that an entry is typed in, and a group of entries that share a line.

function setValue(answer, entry, value, text = "") {
  delete answer.values[entry.field];
  delete answer.typed[entry.field];
  if (value !== undefined) answer.values[entry.field] = value;
  if (text.trim()) answer.typed[entry.field] = text;
}

function entryBox(entry, answer, typed) {
  // The full keyboard, since a phone's number pad has no minus, no % and no "in".
  const box = el("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    enterkeyhint: "next", maxlength: 100, "aria-label": entry.label, name: entry.field });
  box.addEventListener("input", () => {
    setValue(answer, entry, box.value.trim() ? readTyped(entry, box.value).value : undefined, box.value);
    typed();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const boxes = [...document.querySelectorAll("main input, main textarea")].filter((one) => !one.closest("[hidden]"));
    event.preventDefault();
    boxes[boxes.indexOf(box) + 1]?.focus();
  });
  box.show = () => {
    const value = answer.values[entry.field];
    const text = answer.typed[entry.field] ?? (value === undefined ? "" : (entry.bare ? stated : bare)(value, entry));
    if (box.value.trim() !== text.trim()) box.value = text;
  };
  return box;
}

function lineGroup(group, answer, changed) {
  const { entries } = group;
  const firstEmpty = () => entries.find((entry) => !(entry.field in answer.values));
  let active = firstEmpty() ?? entries[0];
  let before = null;
  let typing = null; // Half a number is not yet a mistake.

  const controls = {
    active: () => active,
    choose(entry) { active = entry; draw(); },
    put(entry, value, view) { setValue(answer, entry, value); answer.view = view; changed(); draw(); },
    placed(entry) {
      const next = entries.slice(entries.indexOf(entry)).find((one) => !(one.field in answer.values));
      controls.choose(disorder(group, entry, answer.values) ? entry : next ?? firstEmpty() ?? entry);
    },
  };
  const line = group.axes.length > 0 && numberLine(group, answer, controls);
  const wheel = group.wheel && chanceWheel(entries[0], answer, controls.put);
  const numbered = (index) => entries.length > 1 && el("span.number", letterOf(index));
  // All lie in one cell, so that the longest sets the height and nothing moves.
  const prompts = entries.map((entry, index) => el("p.prompt", numbered(index), el("span", PAGE.prompts[entry.prompt])));
  const said = el(".said", { "aria-live": "polite" });

  const fields = entries.map((entry, index) => {
    const box = entryBox(entry, answer, () => {
      typing = entry;
      answer.view = "typed";
      changed();
      if (line) line.follow(before);
      draw();
    });
    box.setAttribute("aria-description", PAGE.prompts[entry.prompt]);
    if (entry.bare) box.placeholder = wheel ? say("chanceHint") : "%";
    box.addEventListener("focus", () => {
      before = line && line.scale();
      controls.choose(entry);
    });
    box.addEventListener("blur", () => {
      const wasTyping = typing;
      typing = null;
      if (wasTyping && entry.field in answer.values) controls.placed(entry);
      else draw();
    });
    const [echo, unit] = [el(".echo"), el("span.unit", !entry.bare && entry.unit.length <= 8 && entry.unit)];
    const node = el("label.field", el(".caption", numbered(index), el("span", entry.label)), el(".box", box, unit), echo);
    node.style.setProperty("--rank", entry.rank);
    return { entry, box, echo, unit, node };
  });

  function draw() {
    const problems = fields.map(({ entry, box, echo, unit, node }, index) => {
      const value = answer.values[entry.field];
      const problem = typing ? "" : entryProblem(group, entry, answer);
      box.show();
      box.setAttribute("aria-invalid", Boolean(problem));
      unit.hidden = /[^\d\s.,-]/.test(box.value);
      echo.textContent = value === undefined ? "" : `= ${echoed(value, entry, box.value)}`;
      node.classList.toggle("active", entry === active && entries.length > 1);
      prompts[index].classList.toggle("active", entry === active);
      return problem && (entries.length > 1 ? say("labelled", { label: entry.label, value: problem }) : problem);
    });
    const problem = problems[entries.indexOf(active)] || problems.find(Boolean);
    fill(said, problem ? el("p.problem", problem) : line && supposing(group, lineInWords(group, answer.values)).map((text) => el("p", text)));
    if (line) line.draw();
    if (wheel) wheel.draw();
  }

  draw();
  const boxes = el(entries.length > 1 ? ".fields.several" : ".fields", fields.map(({ node }) => node));
  said.classList.toggle("roomy", entries.length > 1);
  return el(line && !wheel && entries.length === 1 ? "section.group.alone" : "section.group", el(".prompts", prompts), line && line.node, wheel ? el(".beside", el("", boxes, said), wheel.node) : [boxes, said]);
}
