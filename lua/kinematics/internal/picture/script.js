// Plays the replay page. html.lua writes the data that it reads.
"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const TRAIL = 90; // states
const LOOK_AHEAD = 0.12; // seconds of travel that the velocity's line shows

for (const track of data.tracks) {
  track.states = track.states.map(([tick, look, position, ...rest]) => {
    const [size, velocity, contacts, crushed] = rest;
    return { tick, look, position, ...(velocity ? { size, velocity, contacts, crushed } : rest[0]) };
  });
}
const moments = data.moments.map(([tick, status, input]) => ({ tick, status, input }));
const bodies = data.tracks.filter((track) => track.states.some((state) => state.velocity)).reverse();
const panels = [...document.querySelectorAll("figure svg")].map((svg, index) => (
  { ...data.views[index], svg, looks: svg.querySelectorAll(".look") }
));
let tick = 0, zoom = 1, clock = null;

// The index of the last entry at or before a tick, or -1.
function indexAt(entries, when = tick) {
  let low = 0, high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].tick <= when) low = middle + 1; else high = middle;
  }
  return low - 1;
}

// From its tick on, a state moves by its step, or as the track did one period before.
function positionAt(states, when) {
  let state = states[indexAt(states, when)];
  while (state.period) {
    when = state.tick - state.period + (when - state.tick) % state.period;
    state = states[indexAt(states, when)];
  }
  return state.position.map((value, axis) => value + (state.step?.[axis] ?? 0) * (when - state.tick));
}

const project = (panel, vector) => [vector[panel.across], panel.sign * vector[panel.down]];

function centreOf(panel, { position, size }) {
  const centre = position.map((value, axis) => value + (size ? size[axis] * (0.5 - panel.before) : 0));
  return project(panel, centre).map((value, axis) => value - panel.origin[axis]);
}

function place(track) {
  const state = track.states[indexAt(track.states)];
  if (state === track.shown && !state?.step && !state?.period) return;
  for (const panel of panels) {
    panel.looks[track.shown?.look - 1]?.setAttribute("display", "none");
    if (!state?.look) continue;
    const moved = positionAt(track.states, tick).map((value, axis) => value - data.looks[state.look - 1][axis]);
    panel.looks[state.look - 1].setAttribute("transform", `translate(${project(panel, moved)})`);
    panel.looks[state.look - 1].removeAttribute("display");
  }
  track.shown = state;
}

// Keeps the body in the middle, but shows no more beyond the level than it must.
function frame(panel, centre) {
  const size = panel.stage.map((length) => length / zoom);
  const corner = size.map((length, axis) => {
    const spare = panel.size[axis] - length;
    const wanted = centre ? centre[axis] - length / 2 - panel.corner[axis] : spare / 2;
    return panel.corner[axis] + (spare < 0 ? spare / 2 : Math.min(Math.max(wanted, 0), spare));
  });
  panel.svg.setAttribute("viewBox", [...corner, ...size].join(" "));
}

function annotate(panel, states, state) {
  const draw = (name, lines) => panel.svg.querySelector(name).setAttribute("d", lines.join(""));
  const line = (from, by, length) => `M${from}l${by.map((value) => value * length)}`;
  draw(".trail", states.map((each, index) => (index ? "L" : "M") + centreOf(panel, each)));
  draw(".heading", state ? [line(centreOf(panel, state), project(panel, state.velocity), LOOK_AHEAD)] : []);
  draw(".touch", (state?.contacts ?? []).map(([, , normal]) => {
    const way = project(panel, normal), half = project(panel, state.size).map((length) => Math.abs(length) / 2);
    return line(centreOf(panel, state).map((at, axis) => at - Math.sign(way[axis]) * half[axis]), way, 9 * panel.pixel);
  }));
}

function describeContacts({ contacts, crushed }) {
  const lines = contacts.map(([side, id, normal]) => (
    `${side}${data.names[id] ? ": " + data.names[id] : ""}, normal ${normal.join(", ")}`
  ));
  return [...lines, ...(crushed ? ["crushed"] : [])].join("\n") || "none";
}

function show(wanted) {
  tick = Math.min(Math.max(Math.floor(wanted), 0), data.ticks);
  data.tracks.forEach(place);
  const states = bodies[byId("body").selectedIndex]?.states ?? [];
  const index = indexAt(states), state = states[index]?.velocity && states[index];
  const trail = states.slice(Math.max(index - TRAIL, 0), index + 1).filter((each) => each.velocity);
  for (const panel of panels) {
    frame(panel, trail.length ? centreOf(panel, trail[trail.length - 1]) : null);
    annotate(panel, trail, state);
  }

  const moment = moments[indexAt(moments)];
  const texts = {
    tick,
    time: (tick * data.dt).toFixed(3),
    position: state?.position.join(", "),
    velocity: state?.velocity.join(", "),
    contacts: state && describeContacts(state),
    input: moment?.input || "none",
    status: moment?.status,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text ?? "absent";
  byId("status").className = moment?.status ?? "";
  byId("scrub").value = tick;
}

function pause() {
  clearInterval(clock);
  clock = null;
  byId("play").textContent = "Play";
}

function play() {
  let exact = tick === data.ticks ? 0 : tick, then = performance.now();
  byId("play").textContent = "Pause";
  show(exact);
  clock = setInterval(() => {
    const now = performance.now();
    exact += (Math.min(now - then, 250) / 1000 / data.dt) * byId("speed").value;
    then = now;
    if (Math.floor(exact) !== tick) show(exact);
    if (tick === data.ticks) pause();
  }, 8);
}

function seek(wanted) {
  pause();
  show(wanted);
}

function zoomBy(factor) {
  const whole = Math.min(...panels.flatMap((panel) => panel.stage.map((length, axis) => length / panel.size[axis])));
  zoom = Math.min(Math.max(zoom * factor, whole), 16);
  show(tick);
}

const actions = {
  play: () => (clock === null ? play() : pause()),
  back: (event) => seek(tick - (event.shiftKey ? 10 : 1)),
  forward: (event) => seek(tick + (event.shiftKey ? 10 : 1)),
  in: () => zoomBy(2),
  out: () => zoomBy(0.5),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("scrub").addEventListener("input", (event) => seek(Number(event.target.value)));
byId("body").addEventListener("change", () => show(tick));

const keys = {
  " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.forward,
  "+": actions.in, "=": actions.in, "-": actions.out,
  Home: () => seek(0), End: () => seek(data.ticks),
};
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target.tagName === "SELECT") return;
  event.preventDefault();
  keys[event.key](event);
});

for (const body of bodies) byId("body").add(new Option(body.name));
byId("body").hidden = bodies.length < 2;
for (const row of document.querySelectorAll(".scene")) row.hidden = moments.length === 0;
for (const panel of panels) panel.svg.style.height = `${panel.stage[1] / panel.pixel}px`;

// A link such as replay.html#120 opens at that tick.
const followLink = () => seek(Number(location.hash.slice(1)) || 0);
addEventListener("hashchange", followLink);
followLink();
