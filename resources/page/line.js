// A line with a marker for each entry that has a value. Only typing and the zoom button change its scale.

function numberLine(group, answer, { active, choose, put, placed }) {
  const { entries } = group;
  let axis = group.axes.find((one) => one.view === answer.view) ?? group.axes[0];
  let scale = Scale.whole(axis);
  const values = () => entries.map((entry) => answer.values[entry.field]).filter((value) => value !== undefined);
  const fitted = () => Scale.around(axis, [...values(), ...(values().length > 1 && axis.reference ? [axis.reference.value] : [])], 0.3);
  const isWhole = () => axis.reach && scale.low === axis.reach[0] && scale.high === axis.reach[1];

  const [marks, bands] = [el(".marks"), el(".bands")];
  const waiting = el(".waiting", say("typeFirst"));
  const track = el(".track", marks, bands, waiting);
  const position = (event) => (event.clientX - track.getBoundingClientRect().left) / track.clientWidth;

  // A marker stops short of its neighbours, unless it is already out of order.
  function move(entry, value) {
    const tried = { ...answer.values, [entry.field]: value };
    const blocked = disorder(group, entry, tried, true) && !disorder(group, entry, answer.values, true);
    if (!blocked && !outOfBounds(entry, value)) put(entry, value, axis.view);
  }

  // Of markers on one count, the one that can go towards a value. None until that is another count.
  function freeToGo(entry, value) {
    const start = answer.values[entry.field];
    const pile = entries.filter((one) => answer.values[one.field] === start).sort((a, b) => a.rank - b.rank);
    return value === start ? null : pile.at(value > start ? -1 : 0);
  }

  const markers = entries.map((entry, index) => {
    const marker = el(".marker", { role: "slider", tabindex: 0, "aria-label": entry.label, "data-field": entry.field },
      el("span", entries.length > 1 && letterOf(index)));
    marker.classList.toggle("raised", entry.rank % 2 === 1);
    let [grip, dragged] = [0, null];
    marker.addEventListener("focus", () => choose(entry));
    draggable(marker,
      (event) => {
        grip = position(event) - scale.place(answer.values[entry.field]);
        dragged = null;
      },
      (event) => {
        const value = scale.snapped(position(event) - grip);
        move((dragged ??= freeToGo(entry, value)) ?? entry, value);
      });
    steppable(marker, (steps) => move(entry, scale.stepped(answer.values[entry.field], steps)));
    track.append(marker);
    return marker;
  });

  // A click, and not a press, so that scrolling with a finger places nothing.
  track.addEventListener("click", (event) => {
    if (!scale || event.target.closest(".marker")) return;
    const at = position(event);
    const distance = (entry) => Math.abs(scale.place(answer.values[entry.field]) - at);
    const given = entries.filter((entry) => entry.field in answer.values);
    const nearest = () => given.sort((a, b) => distance(a) - distance(b))[0];
    const entry = given.includes(active()) ? freeToGo(nearest(), scale.snapped(at)) ?? nearest() : active();
    put(entry, clamp(scale.snapped(at), entry.lower ?? -Infinity, entry.upper ?? Infinity), axis.view);
    placed(entry);
  });

  function rescale(next) {
    scale = next;
    if (scale && track.clientWidth) fill(marks, ruler(scale, track.clientWidth, axis.reference));
    draw();
  }

  const zoom = button("", () => rescale((axis.reach && !isWhole() ? Scale.whole(axis) : fitted()) ?? scale), ".quiet");
  const switches = group.axes.length > 1 && group.axes.map((one) =>
    button(one.title, () => rescale(Scale.whole((axis = one))), ".quiet"));

  function draw() {
    waiting.hidden = Boolean(scale);
    track.classList.toggle("ready", Boolean(scale));
    zoom.textContent = say(axis.reach && !isWhole() ? "wholeScale" : "zoom");
    zoom.disabled = !fitted() && (!axis.reach || isWhole());
    if (switches) switches.forEach((one, index) => one.setAttribute("aria-pressed", group.axes[index] === axis));
    entries.forEach((entry, index) => {
      const [marker, value] = [markers[index], answer.values[entry.field]];
      marker.hidden = !scale || value === undefined;
      if (marker.hidden) return;
      marker.style.left = across(scale.place(value));
      marker.classList.toggle("active", entry === active());
      const aria = { now: value, min: scale.low, max: scale.high, text: stated(value, entry) };
      for (const [name, text] of Object.entries(aria)) marker.setAttribute(`aria-value${name}`, text);
    });
    fill(bands, scale && stretches(group, answer.values).map(({ low, high, chance, outer }) => {
      const width = scale.place(high) - scale.place(low);
      return el(outer ? ".band.outer" : ".band", { style: { left: across(scale.place(low)), width: across(width) } },
        chance && width * track.clientWidth > 42 && percent(chance, 3));
    }));
  }

  // After typing: keep the scale unless a value is off it, or they are too crowded to drag. It is judged
  // from the scale as it was `before`, so that the 1 and the 12 on the way to 120 leave no trace.
  function follow(before) {
    const places = before ? values().map((value) => before.position(value)).filter(Number.isFinite) : [];
    const off = places.some((at) => at < 0 || at > 1);
    const crowded = places.length > 1 && Math.max(...places) - Math.min(...places) < 0.25;
    const rareAxis = group.axes.find((one) => one.spacing === "log_odds");
    if (switches) axis = values().some((value) => asRare(value, before.axis)) ? rareAxis : before.axis;
    if (switches) rescale(Scale.whole(axis));
    else rescale((!before || off || crowded ? fitted() : null) ?? before);
  }

  follow(scale);
  onWidth(track, () => rescale(scale));
  const tools = el(".tools", el("span.muted", [axis.caption, axis.reach && say("clickOrType")].filter(Boolean).join(" ")), switches, entries.length > 1 && zoom);
  return { node: el(entries.length > 1 ? ".line" : ".line.single", track, tools), draw, follow, scale: () => scale };
}
