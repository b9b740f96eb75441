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

// A click on a heading sorts by it.
function table(parent, { rows: [heading, ...rows], count }) {
  const element = make("table", make("div", parent, undefined, { class: "scroll" }));
  const isNumber = (cell) => /^-?[0-9.]+(e[-+]?[0-9]+)?$/.test(cell);
  const numeric = (heading || []).map((_, c) => rows.every((row) => !row[c] || isNumber(row[c])));
  const head = make("tr", make("thead", element));
  const body = make("tbody", element);
  const fill = () => {
    body.replaceChildren();
    for (const row of rows) {
      const line = make("tr", body);
      row.forEach((cell, c) => make("td", line, numeric[c] && cell ? shortly(Number(cell), 6) : cell, numeric[c] ? { class: "number" } : {}));
    }
  };
  numeric.forEach((isNumeric, c) => {
    let sense = -1;
    make("th", head, heading[c], isNumeric ? { class: "number" } : {}).onclick = () => {
      sense = -sense;
      rows.sort((a, b) => sense * (isNumeric ? a[c] - b[c] : String(a[c]).localeCompare(b[c], undefined, { numeric: true })));
      fill();
    };
  });
  fill();
  if (count > rows.length) make("p", parent, `The first ${rows.length} of ${count} rows.`, { class: "note" });
}

function summary(parent, values) {
  if (values.message) make("p", parent, values.message, { class: "failure" });
  const list = make("dl", parent);
  const seconds = values.seconds || {};
  const masses = Object.values(values.mass_kg || {});
  const items = [["Status", values.status], ["Cases", values.cases], ["Failed cases", values.failed_cases], ["Time reached (s)", values.time],
    ["Steps", values.steps], ["Unknowns", values.unknowns], ["Mass (kg)", masses.length ? masses.reduce((a, b) => a + b) : undefined],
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

function solverHistory(parent, { times, work }) {
  const plots = make("div", parent, undefined, { class: "plots" });
  ["Newton iterations", "Factorisations", "Retries"].forEach((name, c) => {
    const rates = work.slice(1).map((now, k) => (now[c + 1] - work[k][c + 1]) / (now[0] - work[k][0]));
    plot(plots, `${name} for each step`, times.slice(1), rates, null, null);
  });
}

function picture(parent, name) {
  if (pictures[name]) make("img", parent, undefined, { src: `data:image/svg+xml;base64,${pictures[name]}`, alt: parent.firstChild.textContent });
  return parent;
}

document.title = document.getElementById("title").textContent = page.title;
summary(section("Summary"), page.summary);
if (page.series && page.series.channels.length) channels(section("Channels"), page.series);
if (page.animation && page.animation.times.length) animate(section("Structure"), page.animation);
if (tables.statistics && tables.statistics.count) table(section("Statistics"), tables.statistics);
if (tables.crossings) table(picture(section("Campbell diagram"), "campbell"), tables.crossings);
if (tables.modes) table(section("Modes"), tables.modes);
if (tables.buckling) table(section("Buckling"), tables.buckling);
if (tables.power_curve) table(picture(section("Power curve"), "power_curve"), tables.power_curve);
if (tables.index) table(section("Cases"), tables.index);
if (page.animation && page.animation.times.length > 1) solverHistory(section("Solver history"), page.animation);
if (page.profile) make("pre", section("Profile"), page.profile);
document.body.dataset.ready = "true";
