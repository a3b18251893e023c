// The page for one question, or one pair.

function picture({ image, caption }) {
  const shown = () => el("img", { src: PAGE.images[image], alt: caption || say("evidence") });
  function enlarge() {
    const dialog = el("dialog", { onclick: () => dialog.close(), onclose: () => dialog.remove() }, button(say("close"), () => {}), shown());
    document.body.append(dialog);
    dialog.showModal();
  }
  return el("figure", el("button.picture", { type: "button", title: say("enlarge"), onclick: enlarge }, shown()),
    caption && el("figcaption.muted", { dir: "auto" }, caption));
}

const hasEvidence = (topic) => Boolean(topic.evidence) || topic.images.length > 0;

function evidence(topic) {
  return hasEvidence(topic) && el("aside.card",
    el("details", { open: "" }, el("summary", say("evidence")), prose(topic.evidence), topic.images.map(picture)));
}

function keep(topic, approved) {
  const answer = Object.assign(draft.answer(topic), { kept: true, approved, declined: false, revising: false });
  draft.touch(answer);
}

function keepOrRevise(topic, answer) {
  const choice = (word, approved, style) => {
    const node = button(say(word), () => { keep(topic, approved); go(draft.state.step + 1); }, style);
    node.setAttribute("aria-pressed", Boolean(answer.kept) && answer.approved === approved);
    return node;
  };
  function revise() {
    if (!Object.keys({ ...answer.values, ...answer.typed }).length) answer.values = { ...topic.earlier.values };
    draft.touch(Object.assign(answer, { kept: false, approved: false, declined: false, revising: true }));
    show();
    document.querySelector(".answer").scrollIntoView({ block: "center" });
    document.querySelector(".answer input").focus({ preventScroll: true });
  }
  if (answer.revising) return choice("keep", false);
  const { approvable } = topic;
  const hasCurve = topic.figures.some((figure) => figure.curve);
  return [approvable && choice(hasCurve ? "approve" : "accept", true, ".primary"),
    (hasCurve || !approvable) && choice("keep", false, approvable ? "" : ".primary"), button(say("revise"), revise)];
}

function questionPage(topic) {
  const answer = draft.answer(topic);
  const total = topic.shares.length > 0 && el("p.total", { "aria-live": "polite" });
  const decline = button("", () => {
    Object.assign(answer, { declined: !answer.declined, kept: false, approved: false });
    changed();
    if (topic.earlier) show(); // The way on depends on it.
  });

  function changed() {
    draft.touch(answer);
    draw();
    drawProgress();
  }

  function draw() {
    decline.textContent = say(answer.declined ? "answerAfterAll" : "decline");
    if (answer.declined) for (const one of document.querySelectorAll(".answer .actions [aria-pressed]")) one.ariaPressed = false;
    declined.hidden = !answer.declined;
    if (isOpen) topic.groups.forEach((group, index) => (groups.children[index].hidden = !applies(group, answer)));
    groups.inert = Boolean(answer.declined);
    if (total) total.textContent = say("total", { total: percent(sharesTotal(topic, answer)) });
  }

  const isOpen = !topic.earlier || answer.revising;
  const groups = el(".groups", isOpen && topic.groups.map((group) => (group.edges ? chipsGroup : lineGroup)(group, answer, changed)), isOpen && total);
  const declined = el("span.muted", say("declinedNote"));
  const reasons = el("textarea", { rows: 3, dir: "auto", maxlength: 20000, oninput() { answer.rationale = reasons.value; changed(); } });
  reasons.value = answer.rationale;
  draw();

  const actions = el(".actions", topic.earlier && keepOrRevise(topic, answer), decline, declined);
  const aside = evidence(topic);
  return [
    el("p.eyebrow", { dir: "auto" }, topic.eyebrow),
    el("h1", { dir: "auto" }, topic.text),
    topic.notes.map((note) => prose(note, ".lead")),
    el(aside ? ".columns-2" : ".column", aside, el(".work", lookingBack(topic), el("section.card.answer", groups,
      topic !== PAGE.practice && [el("label.reasons", el("span", say("reasons")), reasons), actions]))),
  ];
}
