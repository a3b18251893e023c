// Chips in bins: columns on a wide screen, and rows on a narrow one or where there are many.

const MOST_DRAWN = 30;

function chipsGroup(group, answer, changed) {
  const { entries, edges, axes: [axis] } = group;
  const [said, total] = [el(".said.roomy", { "aria-live": "polite" }), el("span.muted")];
  const count = (entry) => answer.values[entry.field] ?? 0;

  function add(entry, more) {
    setValue(answer, entry, clamp(count(entry) + more, 0, entry.upper) || undefined);
    changed();
    draw();
  }

  const bins = entries.map((entry, index) => {
    const box = entryBox(entry, answer, () => {
      if (answer.values[entry.field] === 0) setValue(answer, entry, undefined);
      changed();
      draw(box);
    });
    box.inputMode = "numeric";
    box.addEventListener("keydown", (event) => {
      const more = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (more) { event.preventDefault(); add(entry, more); }
    });
    const named = (word) => ({ type: "button", tabindex: -1, "aria-label": say("labelled", { label: entry.label, value: say(word) }) });
    const pile = el("button.pile", named("addChip"), { onclick: () => add(entry, 1) });
    const less = el("button.less", named("removeChip"), { onclick: () => add(entry, -1) }, "−");
    const [low, high] = [bare(edges[index], axis), (axis.unit === "%" ? stated : bare)(edges[index + 1], axis)];
    const ends = axis.counted ? runOf(edges[index] + 0.5, edges[index + 1] - 0.5, axis, bare) : say("fromTo", { low, high });
    const node = el(".bin", el(".ends", ends), pile, box, less);
    node.classList.toggle("referred", edges[index] === axis.reference?.value);
    return { entry, box, pile, less, node };
  });

  function draw(typedIn) {
    for (const { entry, box, pile, less } of bins) {
      if (box !== typedIn) box.show();
      box.setAttribute("aria-invalid", Boolean(entryProblem(group, entry, answer)));
      less.disabled = !count(entry);
      fill(pile, Array.from({ length: Math.min(count(entry), MOST_DRAWN) }, () => el("i")));
    }
    total.textContent = say("chipsPlaced", { number: entries.reduce((sum, entry) => sum + count(entry), 0) });
    const problem = entries.map((entry) => entryProblem(group, entry, answer)).find(Boolean);
    fill(said, problem ? el("p.problem", problem) : supposing(group, chipsInWords(group, answer.values)).map((text) => text && el("p", text)));
  }

  draw();
  const clear = button(say("clearChips"), () => entries.forEach((entry) => add(entry, -Infinity)), ".quiet");
  const caption = [axis.caption, axis.reference && say("referenceIs", { reference: axis.reference.label })];
  return el("section.group",
    el(".prompts", el("p.prompt.active", el("span", PAGE.prompts[entries[0].prompt], " ", say("chipsHint")))),
    el(entries.length > 14 ? ".bins" : ".bins.columns", bins.map(({ node }) => node)),
    el(".tools", el("span.muted", caption.filter(Boolean).join(" ")), total, clear), said);
}
