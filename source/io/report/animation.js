// The deformed structure, on a canvas. Drag to turn it, and scroll to zoom.

function animate(parent, data) {
  const [origins, offsets, motion] = [data.origins, data.offsets, data.motion].map((text) => decoded(text, Float32Array));
  const [frames, lines, faces, dots] = [data.frames, data.lines, data.faces, data.dots].map((text) => decoded(text, Int32Array));
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

  // `gain` multiplies each point's displacement.
  function positions(picture, gain) {
    return Array.from(frames, (frame, point) => {
      const first = 7 * ((picture * origins.length) / 3 + frame);
      const [w, ...v] = motion.subarray(first + 3, first + 7);
      const offset = offsets.subarray(3 * point, 3 * point + 3);
      const twice = cross(v, offset).map((value) => 2 * value);
      const turn = cross(v, twice);
      return [0, 1, 2].map((i) => origins[3 * frame + i] + offset[i] + gain * (motion[first + i] + w * twice[i] + turn[i]));
    });
  }

  const last = data.times.length - 1;
  const all = Array.from({ length: 9 }, (_, k) => positions(Math.round((k * last) / 8), 1)).flat();
  const box = [0, 1, 2].map((i) => all.reduce(([low, high], p) => [Math.min(low, p[i]), Math.max(high, p[i])], [Infinity, -Infinity]));
  const centre = box.map(([low, high]) => (low + high) / 2);
  const radius = all.reduce((most, p) => Math.max(most, Math.hypot(...p.map((value, i) => value - centre[i]))), 0) || 1;

  const controls = make("div", parent, undefined, { class: "controls" });
  const button = make("button", controls, "Play", { id: "play" });
  const slider = make("input", controls, undefined, { id: "picture", type: "range", min: 0, max: last, value: last, "aria-label": "Time" });
  const clock = make("span", controls, undefined, { id: "clock" });
  const gain = make("input", make("label", controls, "Displacement \u00d7 "), undefined, { type: "number", value: 1, min: 0, style: "width: 5em" });
  const canvas = make("canvas", parent, undefined, { id: "structure" });
  make("p", parent, "Drag to turn, scroll to zoom. The reference shape is faint.", { class: "note" });
  const view = { around: -1.0, above: 0.3, zoom: 1 };

  function draw() {
    const ratio = window.devicePixelRatio || 1;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * ratio, height * ratio];
    const pen = canvas.getContext("2d");
    pen.scale(ratio, ratio);
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
    const scale = (0.48 * view.zoom * Math.min(width, height)) / radius;
    const [c, s, ca, sa] = [Math.cos(view.around), Math.sin(view.around), Math.cos(view.above), Math.sin(view.above)];
    const turned = ([x, y, z]) => [c * x - s * y, -(ca * z + sa * (s * x + c * y)), ca * (s * x + c * y) - sa * z];
    const seen = (p) => turned(p.map((value, i) => value - centre[i])).map((value, i) => scale * value + [width / 2, height / 2, 0][i]);
    const stroke = (points, style, thickness) => {
      pen.beginPath();
      for (let k = 0; k < lines.length; k += 2) {
        pen.moveTo(...points[lines[k]].slice(0, 2));
        pen.lineTo(...points[lines[k + 1]].slice(0, 2));
      }
      Object.assign(pen, { strokeStyle: style, lineWidth: thickness, lineCap: "round" }).stroke();
    };
    const points = positions(Number(slider.value), Number(gain.value)).map(seen);
    stroke(positions(0, 0).map(seen), colour("--rule"), 1.5);
    stroke(points, colour("--line"), 2);
    const quads = Array.from({ length: faces.length / 4 }, (_, k) => Array.from(faces.subarray(4 * k, 4 * k + 4), (point) => points[point]));
    for (const quad of quads.sort((a, b) => b[0][2] + b[2][2] - a[0][2] - a[2][2])) {
      const normal = cross(quad[2].map((value, i) => value - quad[0][i]), quad[3].map((value, i) => value - quad[1][i]));
      const light = Math.abs(0.5 * normal[0] + 0.3 * normal[1] + 0.81 * normal[2]) / (Math.hypot(...normal) || 1);
      pen.beginPath();
      for (const corner of quad) pen.lineTo(corner[0], corner[1]);
      pen.fillStyle = pen.strokeStyle = `hsl(208 28% ${34 + 42 * light}%)`;
      pen.lineWidth = 0.5;
      pen.fill();
      pen.stroke();
    }
    pen.fillStyle = pen.strokeStyle = colour("--ink");
    for (const dot of dots) pen.fillRect(points[dot][0] - 2.5, points[dot][1] - 2.5, 5, 5);
    ["x", "y", "z"].forEach((name, i) => {
      const [x, y] = turned([0, 1, 2].map((k) => (k === i ? 28 : 0)));
      pen.beginPath();
      pen.moveTo(50, height - 45);
      pen.lineTo(50 + x, height - 45 + y);
      Object.assign(pen, { lineWidth: 1 }).stroke();
      pen.fillText(name, 47 + 1.3 * x, height - 42 + 1.3 * y);
    });
    clock.textContent = `t = ${shortly(data.times[slider.value])} s`;
  }

  let timer = null;
  button.onclick = () => {
    const advance = () => {
      slider.value = (Number(slider.value) + 1) % (last + 1);
      draw();
    };
    timer = timer ? clearInterval(timer) : setInterval(advance, last > 30 ? 50 : 300);
    button.textContent = timer ? "Pause" : "Play";
  };
  slider.oninput = gain.oninput = draw;
  window.addEventListener("resize", draw);
  canvas.onpointermove = (event) => {
    if (!event.buttons) return;
    view.around += 0.01 * event.movementX;
    view.above = Math.max(-1.57, Math.min(1.57, view.above + 0.01 * event.movementY));
    draw();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    view.zoom *= Math.exp(-0.001 * event.deltaY);
    draw();
  };
  draw();
}
