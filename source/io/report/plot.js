// Line plots. Text from the results only ever becomes text nodes.

function make(tag, parent, text, attributes = {}) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (text !== undefined) element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function decoded(text, Type) {
  return new Type(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

function shortly(value, digits = 5) {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e6)) return String(Number(value.toPrecision(digits)));
  return Number.isFinite(value) ? value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e") : String(value);
}

function ticks(least, most, count) {
  const rough = (most - least) / count;
  const step = [1, 2, 5, 10].map((k) => k * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const digits = Math.min(15, 2 + Math.ceil(Math.log10(Math.max(Math.abs(least), Math.abs(most), step) / step)));
  const values = [];
  for (let k = Math.ceil(least / step); k * step <= most && values.length < 20; ++k) values.push([k * step, shortly(k * step, digits)]);
  return values;
}

// Values that differ by no more than round-off count as the same, and get a margin.
function extent(values, padding = 0) {
  const finite = values.filter(Number.isFinite);
  const least = finite.length ? finite.reduce((a, b) => Math.min(a, b)) : 0;
  const most = finite.length ? finite.reduce((a, b) => Math.max(a, b)) : 0;
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (size < 1e-12) return [-1, 1];
  const margin = most - least > 1e-11 * size ? padding * (most - least) : 0.01 * size;
  return [least - margin, most + margin];
}

// `span` is the stretch of x to show, or null. A drag calls zoom with another, and a double click with null.
// `levels` are values of y that are in view whatever the line does.
function plot(parent, title, x, y, span, zoom, levels = []) {
  const [left, right, top, bottom] = [66, 550, 6, 168];
  const figure = make("figure", parent);
  const caption = make("figcaption", figure);
  make("b", caption, title);
  const reading = make("span", caption);
  const svg = make("svg", figure, undefined, { viewBox: "0 0 560 190", role: "img", "aria-label": title });
  const [x0, x1] = span || extent(x);
  const shown = [...x.keys()].filter((k) => x[k] >= x0 && x[k] <= x1 && Number.isFinite(y[k]));
  const [y0, y1] = extent(shown.map((k) => y[k]).concat(levels), 0.04);
  const across = (value) => left + ((value - x0) / (x1 - x0)) * (right - left);
  const up = (value) => bottom - ((value - y0) / (y1 - y0)) * (bottom - top);
  for (const [value, label] of ticks(x0, x1, 7)) {
    make("path", svg, undefined, { d: `M${across(value)} ${top}V${bottom}`, class: "grid" });
    make("text", svg, label, { x: across(value), y: bottom + 15, "text-anchor": "middle" });
  }
  for (const [value, label] of ticks(y0, y1, 5)) {
    make("path", svg, undefined, { d: `M${left} ${up(value)}H${right}`, class: "grid" });
    make("text", svg, label, { x: left - 6, y: up(value) + 4, "text-anchor": "end" });
  }
  const points = shown.map((k) => `${across(x[k]).toFixed(1)} ${up(y[k]).toFixed(1)}`);
  if (points.length) make("path", svg, undefined, { d: `M${points.join("L")}h0`, class: "line" });

  const band = make("rect", svg, undefined, { y: top, height: bottom - top, width: 0, class: "band" });
  const at = (event) => {
    const box = svg.getBoundingClientRect();
    return x0 + ((((event.clientX - box.left) / box.width) * 560 - left) / (right - left)) * (x1 - x0);
  };
  let start = null;
  svg.onpointerdown = (event) => (start = at(event));
  svg.onpointermove = (event) => {
    const here = at(event);
    const k = shown.reduce((best, k) => (Math.abs(x[k] - here) < Math.abs(x[best] - here) ? k : best), shown[0]);
    if (shown.length) reading.textContent = `${shortly(y[k], 6)} at ${shortly(x[k], 6)}`;
    band.setAttribute("x", across(Math.min(start ?? here, here)));
    band.setAttribute("width", Math.abs(across(here) - across(start ?? here)));
  };
  svg.onpointerup = (event) => {
    if (zoom && start !== null && Math.abs(at(event) - start) > 0.01 * (x1 - x0)) zoom([start, at(event)].sort((a, b) => a - b));
    start = null;
  };
  svg.onpointerleave = () => {
    start = null;
    band.setAttribute("width", 0);
  };
  svg.ondblclick = () => zoom && zoom(null);
}
