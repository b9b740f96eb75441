// The page's sections, from the data that the report holds.

const page = JSON.parse(document.getElementById("data").textContent);
const tables = page.tables || {};
const pictures = page.pictures || {};

function section(title) {
  const id = title.toLowerCase().replace(/ /g, "-");
  make("a", document.getElementById("nav"), title, { href: `#${id}` });
  const element = make("section", document.getElementById("main"), undefined, { id });
  make("h2", element, title);
  return element;
}

// A click on a heading sorts by it. A wide table shows its first `kept` columns, and those others that are searched for.
function table(parent, { rows: [heading = [], ...rows], count }, kept = 1) {
  const mostColumns = 40;
  const isWide = heading.length > mostColumns;
  const search = isWide && make("input", make("div", parent, undefined, { class: "controls" }), undefined, { type: "search", placeholder: "Find a column" });
  const element = make("table", make("div", parent, undefined, { class: "scroll" }));
  const note = make("p", parent, undefined, { class: "note" });
  const isNumber = (cell) => /^-?[0-9.]+(e[-+]?[0-9]+)?$/.test(cell);
  const numeric = heading.map((_, c) => rows.every((row) => !row[c] || isNumber(row[c])));
  const senses = heading.map(() => -1);
  const fill = () => {
    const wanted = isWide ? search.value.toLowerCase() : "";
    const columns = [...heading.keys()].filter((c) => c < kept || heading[c].toLowerCase().includes(wanted)).slice(0, kept + mostColumns);
    const style = (c) => (numeric[c] ? { class: "number" } : {});
    element.replaceChildren();
    const head = make("tr", make("thead", element));
    for (const c of columns) {
      make("th", head, heading[c], style(c)).onclick = () => {
        senses[c] *= -1;
        rows.sort((a, b) => senses[c] * (numeric[c] ? (a[c] || 0) - (b[c] || 0) : String(a[c]).localeCompare(b[c], undefined, { numeric: true })));
        fill();
      };
    }
    const body = make("tbody", element);
    for (const row of rows) {
      const line = make("tr", body);
      for (const c of columns) make("td", line, numeric[c] && row[c] ? shortly(Number(row[c]), 6) : row[c], style(c));
    }
    note.textContent = (count > rows.length ? `The first ${rows.length} of ${count} rows. ` : "") +
      (columns.length < heading.length ? `${columns.length} of ${heading.length} columns.` : "");
  };
  if (isWide) search.oninput = fill;
  fill();
}

// The last value is a static run's answer.
function statistics(parent, { rows: [heading, ...rows], count }) {
  const last = new Map((page.series ? page.series.channels : []).map((channel) => [channel.name, channel.last]));
  table(parent, { rows: [[...heading, "last"], ...rows.map((row) => [...row, String(last.get(row[0]) ?? "")])], count });
}

// What was swept, how it ended, and why come before the channels.
function cases(parent, { rows, count }) {
  const kept = rows[0].indexOf("status") + 1;
  const message = rows[0].indexOf("message");
  const hasMessages = message >= 0 && rows.slice(1).some((row) => row[message]);
  for (const row of message < 0 ? [] : rows) {
    const [text] = row.splice(message, 1);
    if (hasMessages) row.splice(kept, 0, text);
  }
  table(parent, { rows, count }, kept + (hasMessages ? 1 : 0));
}

function summary(parent, values) {
  if (values.message) make("p", parent, values.message, { class: "failure" });
  const list = make("dl", parent);
  const seconds = values.seconds || {};
  const masses = Object.values(values.mass_kg || {});
  const items = [["Status", values.status], ["Cases", values.cases], ["Failed cases", values.failed_cases], ["Time reached (s)", values.steps ? values.time : undefined],
    ["Steps", values.steps || undefined], ["Unknowns", values.unknowns], ["Mass (kg)", masses.length ? masses.reduce((a, b) => a + b) : undefined],
    ["Solver", values.solver], ["Back end", values.backend], ["Ranks", values.ranks], ["Set-up (s)", seconds.setup],
    ["Solving (s)", seconds.stepping], ["Memory (MB)", values.peak_memory_mb], ["samara", values.version]];
  for (const [name, value] of items.filter((item) => item[1] !== undefined)) {
    const item = make("div", list);
    make("dt", item, name);
    make("dd", item, typeof value === "number" && !Number.isInteger(value) ? shortly(value, 4) : value);
  }
}

function channels(parent, series) {
  const column = ({ base, values }) => Array.from(decoded(values, Float32Array), (value) => base + value);
  const times = column(series.time);
  const usual = /^(Wind1VelX|RotSpeed|BldPitch1|GenPwr|B1TipTDxr|B1RootM[xy]r|TwrBsMyt|TipTD.r|RootM.r)$|\.(u[xyz]|tension|total|angle)$/;
  const first = series.channels.filter((channel) => usual.test(channel.name));
  const chosen = new Set((first.length ? first : series.channels).slice(0, 8));
  const filter = make("input", make("div", parent, undefined, { class: "controls" }), undefined, { id: "filter", type: "search", placeholder: "Find a channel" });
  const choices = make("div", parent, undefined, { class: "choices" });
  const plots = make("div", parent, undefined, { class: "plots", id: "plots" });
  const more = series.count > series.channels.length ? ` These are the first ${series.channels.length} of ${series.count} channels.` : "";
  make("p", parent, `Over time in seconds. Drag to zoom, and double-click to see all. A long run shows its peaks.${more}`, { class: "note" });
  let shown = null;
  const draw = (span) => {
    shown = span;
    plots.replaceChildren();
    for (const channel of chosen) plot(plots, channel.name + (channel.unit && channel.unit !== "1" ? ` (${channel.unit})` : ""), times, column(channel), span, draw);
  };
  const labels = series.channels.map((channel) => {
    const label = make("label", choices);
    const box = make("input", label, undefined, { type: "checkbox" });
    label.append(channel.name);
    box.checked = chosen.has(channel);
    box.onchange = () => {
      box.checked ? chosen.add(channel) : chosen.delete(channel);
      draw(shown);
    };
    return label;
  });
  filter.oninput = () => labels.forEach((label) => (label.hidden = !label.textContent.toLowerCase().includes(filter.value.toLowerCase())));
  draw(null);
}

// Means over at most a hundred stretches.
function solverHistory(parent, { times, work }) {
  const plots = make("div", parent, undefined, { class: "plots" });
  const count = Math.min(100, times.length - 1);
  const ends = Array.from({ length: count + 1 }, (_, k) => Math.round((k * (times.length - 1)) / count));
  const stretches = ends.slice(1).map((to, k) => [ends[k], to]);
  ["Newton iterations", "Factorisations", "Retries"].forEach((name, c) => {
    const rate = ([from, to]) => (work[to][c + 1] - work[from][c + 1]) / (work[to][0] - work[from][0]);
    plot(plots, `${name} for each step`, stretches.flat().map((k) => times[k]), stretches.flatMap((own) => [rate(own), rate(own)]), null, null, [0, 1]);
  });
}

function picture(parent, name) {
  if (pictures[name]) make("img", parent, undefined, { src: `data:image/svg+xml;base64,${pictures[name]}`, alt: parent.firstChild.textContent });
  return parent;
}

document.title = document.getElementById("title").textContent = page.title;
if (page.summary.status) summary(section("Summary"), page.summary);
if (page.series && page.series.channels.length) channels(section("Channels"), page.series);
if (page.animation && page.animation.times.length) animate(section("Structure"), page.animation);
if (tables.statistics && tables.statistics.count) statistics(section("Statistics"), tables.statistics);
if (tables.crossings) table(picture(section("Campbell diagram"), "campbell"), tables.crossings);
if (tables.modes) table(section("Modes"), tables.modes);
if (tables.buckling) table(section("Buckling"), tables.buckling);
if (tables.power_curve) table(picture(section("Power curve"), "power_curve"), tables.power_curve);
if (tables.index && tables.index.rows.length) cases(section("Cases"), tables.index);
if (page.animation && page.animation.times.length > 1) solverHistory(section("Solver history"), page.animation);
if (page.profile) make("pre", section("Profile"), page.profile);
document.body.dataset.ready = "true";
