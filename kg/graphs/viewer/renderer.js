// Draws a graph on a canvas. Labels are only ever painted, so no text in a graph can become markup.
//
//   const view = new GraphView(canvas, { onSelect(node), onExpand(node), look(node) });
//   view.setGraph({ nodes: [{ id, name, type }], edges: [{ source, target, type }], directed });
//
// `look` may mark a node as `badge` (large, with its initial), `quiet` (in the background) or `hollow`.
// Colours come from `view.colours`, and from the canvas's CSS `color` and `background-color`.
"use strict";

/** Finds each node's `goal`. Every step is a generator, so that the work can be spread over frames. */
class GraphLayout {
  static SWEEPS = 30;
  static NUDGES = 80;
  /** The picture's area, in multiples of what the nodes and their labels cover. */
  static LEAST_ROOM = 2.3;
  static MOST_ROOM = 8;

  constructor(nodes, width, height) {
    const covered = nodes.reduce((sum, node) => sum + node.box.width * node.box.height, 0) / (width * height);
    const size = Math.sqrt(Math.max(covered * GraphLayout.LEAST_ROOM, Math.min(covered * GraphLayout.MOST_ROOM, 1)));
    Object.assign(this, { nodes, width: width * size, height: height * size, seed: 1 });
  }

  *run() {
    const known = this.nodes.filter((node) => node.u !== undefined).length;
    yield* this.relax(yield* this.distances(), known > this.nodes.length / 3);
    this.spread("u", "x", this.width);
    this.spread("v", "y", this.height);
    yield* this.separate();
  }

  /** Seeded, so that a graph always looks the same. */
  random() {
    return (this.seed = (this.seed * 48271) % 2147483647) / 2147483647;
  }

  /** The shortest path between every two nodes. An edge between two hubs counts as long, which sets clusters apart. */
  *distances() {
    const { nodes } = this, count = nodes.length, index = new Map(nodes.map((node, at) => [node, at]));
    const length = (a, b) => (a.look.quiet || b.look.quiet ? 1.9 : 1) * (1 + 0.3 * Math.log2(Math.min(a.near.size, b.near.size)));
    const links = nodes.map((node) => [...node.near].map((other) => ({ to: index.get(other), length: length(node, other) })));
    const rows = [];
    let sum = 0, paths = 0;
    for (let start = 0; start < count; start++) {
      const row = new Float64Array(count).fill(Infinity), queue = [start];
      row[start] = 0;
      for (const from of queue) {
        for (const link of links[from]) {
          if (row[from] + link.length >= row[link.to]) continue;
          row[link.to] = row[from] + link.length;
          queue.push(link.to);
        }
      }
      for (const distance of row) if (distance && distance < Infinity) [sum, paths] = [sum + distance, paths + 1];
      rows.push(row);
      yield;
    }
    // Islands lie a little further apart than the nodes within one.
    this.apart = 1.5 + (paths ? (1.1 * sum) / paths : 0);
    return rows;
  }

  /** Stress minimisation by stochastic gradient descent: pair by pair, nodes move towards their distance in the graph. */
  *relax(rows, gently) {
    const { nodes, apart } = this, count = nodes.length, order = nodes.map((_, at) => at);
    const start = (axis) => Float64Array.from(nodes, (node) => {
      const beside = [...node.near].find((other) => other[axis] !== undefined);
      return node[axis] ?? (beside?.[axis] ?? 0) + this.random() - 0.5;
    });
    const u = start("u"), v = start("v"), first = gently ? 1.5 : 4 * apart * apart;
    for (let sweep = 0; sweep < GraphLayout.SWEEPS; sweep++) {
      const rate = first * (0.03 / first) ** (sweep / (GraphLayout.SWEEPS - 1));
      for (let at = count - 1; at > 0; at--) {
        const other = Math.floor(this.random() * (at + 1));
        [order[at], order[other]] = [order[other], order[at]];
      }
      for (let at = 1; at < count; at++) {
        const a = order[at], row = rows[a];
        for (let before = 0; before < at; before++) {
          const b = order[before], wanted = row[b] < Infinity ? row[b] : apart, du = u[a] - u[b], dv = v[a] - v[b];
          const found = Math.sqrt(du * du + dv * dv) || 1e-6;
          const move = (Math.min(rate / (wanted * wanted), 1) * (found - wanted)) / (2 * found);
          u[a] -= du * move; v[a] -= dv * move; u[b] += du * move; v[b] += dv * move;
        }
        if (at % 64 === 0) yield;
      }
    }
    nodes.forEach((node, at) => Object.assign(node, { u: u[at], v: v[at], goal: {} }));
  }

  /** Fills one axis. Going partly by rank opens up the crowded middle, and draws in what lies far out. */
  spread(from, to, extent) {
    const sorted = [...this.nodes].sort((a, b) => a[from] - b[from]), low = sorted[0][from], span = sorted.at(-1)[from] - low;
    sorted.forEach((node, rank) => {
      const share = span ? (0.6 * (node[from] - low)) / span + (0.4 * rank) / (sorted.length - 1) : 0.5;
      node.goal[to] = (share - 0.5) * extent;
    });
  }

  /** Pushes nodes apart until each has room for its label. */
  *separate() {
    const boxes = this.nodes.map(({ goal, box }) => ({ goal, ...box })), widest = Math.max(...boxes.map((box) => box.width));
    const within = (value, room) => Math.max(-Math.abs(room) / 2, Math.min(Math.abs(room) / 2, value));
    for (let nudge = 0; nudge < GraphLayout.NUDGES; nudge++) {
      boxes.sort((a, b) => a.goal.x - b.goal.x);
      boxes.forEach((a, at) => {
        for (let next = at + 1; next < boxes.length && boxes[next].goal.x - a.goal.x < widest; next++) {
          const b = boxes[next], dx = b.goal.x - a.goal.x, dy = b.goal.y - a.goal.y;
          const across = (a.width + b.width) / 2 - Math.abs(dx), down = (a.height + b.height) / 2 - Math.abs(dy);
          if (across <= 0 || down <= 0) continue;
          const [axis, push] = across < down ? ["x", dx < 0 ? -across : across] : ["y", dy < 0 ? -down : down];
          a.goal[axis] -= 0.55 * push;
          b.goal[axis] += 0.55 * push;
        }
      });
      for (const { goal, width, height } of boxes) [goal.x, goal.y] = [within(goal.x, this.width - width), within(goal.y, this.height - height)];
      yield;
    }
    for (const node of this.nodes) node.goal.y += node.radius + GraphView.GAP / 2 - node.box.height / 2;
  }
}

class GraphView {
  static PALETTE = ["#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377", "#ee7733", "#009988"];
  static OTHER_COLOUR = "#999999";
  static LINE_CHARACTERS = 21;
  static MOST_LINES = 3;
  static LINE_HEIGHT = 14;
  static GAP = 10;
  static MARGIN = 16;
  /** At most one label for so many square pixels. */
  static LABEL_AREA = 5000;
  static BEND = 0.1;
  static FRAME_MS = 10;
  static EASE_MS = 90;

  constructor(canvas, { onSelect = () => {}, onExpand = () => {}, look = () => ({}) } = {}) {
    Object.assign(this, { canvas, onSelect, onExpand, look, nodes: [], edges: [], byId: new Map(), colours: new Map() });
    Object.assign(this, { x: 0, y: 0, scale: 1, selected: null, visible: () => true, framed: () => this.nodes });
    this.pen = canvas.getContext("2d");
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
    this.pointers = new Map();
    this.stop = new AbortController();
    this.resizing = new ResizeObserver(() => this.wake());
    this.resizing.observe(canvas);
    this.listen();
  }

  /** Nodes that were shown before stay near their places. */
  setGraph({ nodes, edges, directed = true }) {
    const before = this.byId;
    this.directed = directed;
    this.byId = new Map(nodes.map((data) => [data.id, { ...before.get(data.id), data, look: this.look(data), near: new Set() }]));
    this.edges = edges
      .map((data) => ({ data, from: this.byId.get(data.source), to: this.byId.get(data.target) }))
      .filter(({ from, to }) => from && to && from !== to);
    for (const { from, to } of this.edges) {
      from.near.add(to);
      to.near.add(from);
    }
    const rank = ({ look }) => (look.badge ? 0 : look.quiet ? 2 : 1);
    this.nodes = [...this.byId.values()].sort((a, b) => rank(a) - rank(b) || b.near.size - a.near.size);
    for (const [type] of this.types()) {
      if (!this.colours.has(type)) this.colours.set(type, GraphView.PALETTE[this.colours.size] ?? GraphView.OTHER_COLOUR);
    }
    this.selected = this.byId.get(this.selected?.data.id) ?? null;
    this.hovered = this.held = undefined;
    this.work = this.nodes.length ? this.layOut() : null;
    this.wake();
  }

  /** Each node type with its count, the commonest first. */
  types() {
    const counts = new Map();
    for (const { data } of this.nodes) counts.set(data.type, (counts.get(data.type) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1]);
  }

  /** Hides the nodes for which the test is false. */
  filter(test) {
    this.visible = (node) => test(node.data);
    this.wake();
  }

  /** With `centre`, the view moves to the node and its neighbours, unless the whole graph can be read as it is. */
  select(id, { centre = false } = {}) {
    this.selected = this.byId.get(id) ?? null;
    if (centre) this.framed = () => (this.selected && !this.legible ? [this.selected, ...this.selected.near] : this.nodes);
    this.onSelect(this.selected?.data ?? null);
    this.wake();
  }

  fit() {
    this.framed = () => this.nodes;
    this.wake();
  }

  destroy() {
    this.stop.abort();
    this.resizing.disconnect();
    cancelAnimationFrame(this.frame);
  }

  room() {
    return [this.canvas.clientWidth, this.canvas.clientHeight].map((length) => Math.max(length - 2 * GraphView.MARGIN, 100));
  }

  *layOut() {
    const family = getComputedStyle(this.canvas).fontFamily, [width, height] = this.room();
    for (const node of this.nodes) {
      this.measure(node, family);
      yield;
    }
    const layout = new GraphLayout(this.nodes, width, height), fresh = this.nodes.filter((node) => node.x === undefined);
    yield* layout.run();
    this.legible = layout.width < 1.1 * width;
    // A new node comes out of a neighbour that is there already. A whole new graph unfolds a little.
    const origins = fresh.map((node) => [...node.near].find((other) => other.x !== undefined) ?? { x: node.goal.x * 0.85, y: node.goal.y * 0.85 });
    fresh.forEach((node, at) => Object.assign(node, { x: origins[at].x, y: origins[at].y }));
    for (const node of this.nodes) node.rest = node.goal;
    if (fresh.length === this.nodes.length) Object.assign(this, this.framing());
  }

  measure(node, family) {
    const { look, near } = node, { GAP, LINE_HEIGHT } = GraphView;
    node.radius = look.badge ? 15 : look.quiet ? 4 : Math.min(3.5 + 1.7 * Math.sqrt(near.size), 16);
    node.font = `${look.badge ? "600 13" : look.quiet ? "400 10.5" : near.size > 7 ? "600 12" : "400 11.5"}px ${family}`;
    node.lines = GraphView.wrap(node.data.name);
    this.pen.font = node.font;
    node.width = Math.max(...node.lines.map((line) => this.pen.measureText(line).width));
    node.box = { width: Math.max(node.width, 2 * node.radius) + GAP, height: 2 * node.radius + node.lines.length * LINE_HEIGHT + GAP + 3 };
  }

  /** Lines of about one length, broken between words where there are any. */
  static wrap(text) {
    const most = GraphView.LINE_CHARACTERS, letters = [...String(text ?? "").slice(0, 200).trim().replace(/\s+/g, " ")], lines = [];
    while (letters.length > most && lines.length < GraphView.MOST_LINES - 1) {
      const space = letters.lastIndexOf(" ", Math.min(most, letters.length / Math.ceil(letters.length / most) + 4));
      lines.push(letters.splice(0, space > 4 ? space + 1 : most));
    }
    lines.push(letters.length > most + 2 ? [...letters.slice(0, most), "…"] : letters);
    return lines.map((line) => line.join("").trim());
  }

  shown(nodes = this.nodes) {
    return nodes.filter((node) => node.rest && this.visible(node));
  }

  /** Where the view has to be to show the framed nodes, once they are at rest. */
  framing() {
    const nodes = this.shown(this.framed?.() ?? []), [width, height] = this.room();
    if (!nodes.length) return { x: this.x, y: this.y, scale: this.scale };
    const left = Math.min(...nodes.map((node) => node.rest.x - node.box.width / 2));
    const right = Math.max(...nodes.map((node) => node.rest.x + node.box.width / 2));
    const top = Math.min(...nodes.map((node) => node.rest.y - node.radius));
    const bottom = Math.max(...nodes.map((node) => node.rest.y - node.radius + node.box.height - GraphView.GAP));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(width / (right - left), height / (bottom - top), 1.3) };
  }

  /** Frames are drawn only while something changes. */
  wake() {
    this.canvas.dataset.settled = false;
    this.frame ??= requestAnimationFrame((now) => {
      this.frame = null;
      for (const until = performance.now() + GraphView.FRAME_MS; this.work && performance.now() < until; ) {
        if (this.work.next().done) this.work = null;
      }
      const moving = this.ease(this.calm.matches ? 1 : 1 - Math.exp(-(now - (this.then ?? now - 16)) / GraphView.EASE_MS));
      this.draw();
      this.then = moving ? now : undefined;
      if (moving || this.work) this.wake();
      else this.canvas.dataset.settled = true;
    });
  }

  /** Moves the nodes and the view this share of the way to where they belong. True if anything was still away. */
  ease(share) {
    let moving = false;
    const approach = (thing, goal, key, near) => {
      const away = Math.abs(goal[key] - thing[key]) > near;
      thing[key] = away ? thing[key] + share * (goal[key] - thing[key]) : goal[key];
      moving ||= away;
    };
    const framing = this.framing();
    for (const axis of ["x", "y"]) {
      for (const node of this.nodes) if (node.rest) approach(node, node.rest, axis, 0.5);
      approach(this, framing, axis, 0.5);
    }
    approach(this, framing, "scale", 0.002);
    return moving;
  }

  draw() {
    const { canvas, pen, scale } = this, { clientWidth: width, clientHeight: height } = canvas, style = getComputedStyle(canvas);
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    Object.assign(this, { width, height, ink: style.color, paper: style.backgroundColor, family: style.fontFamily });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });

    const shown = this.shown(), spots = new Map(), size = Math.min(scale ** 0.6, 1.2);
    for (const node of shown) {
      spots.set(node, { x: (node.x - this.x) * scale + width / 2, y: (node.y - this.y) * scale + height / 2, radius: Math.max(1.5, node.radius * size) });
    }
    this.spots = spots;
    const focus = [this.hovered, this.selected].find((node) => spots.has(node)), lit = (node) => !focus || node === focus || focus.near.has(node);
    const edges = this.edges.filter(({ from, to }) => spots.has(from) && spots.has(to));
    const own = edges.filter(({ from, to }) => from === focus || to === focus);
    this.drawEdges(edges, (focus ? 0.16 : 0.5) * Math.min(1, Math.max(0.3, (200 / edges.length) ** 0.5)), false);
    this.drawEdges(own, 0.9, true);
    const inView = shown.filter((node) => Math.abs(spots.get(node).x - width / 2) < width / 2 + 20 && Math.abs(spots.get(node).y - height / 2) < height / 2 + 20);
    for (const node of inView.toReversed()) this.drawNode(node, lit(node));
    this.drawLabels(inView.sort((a, b) => (b === focus) - (a === focus) || lit(b) - lit(a)), lit, own);
  }

  /** The control point of an edge's curve. */
  bend({ from, to }) {
    const a = this.spots.get(from), b = this.spots.get(to);
    return { x: (a.x + b.x) / 2 + (b.y - a.y) * GraphView.BEND, y: (a.y + b.y) / 2 - (b.x - a.x) * GraphView.BEND };
  }

  // An edge has the colour of its lesser end. Only those of the node in focus show their direction.
  drawEdges(edges, alpha, strong) {
    const { pen } = this, lesser = ({ from, to }) => [from, to].find((end) => end.look.quiet) ?? (from.near.size < to.near.size ? from : to);
    // A short path is drawn much faster than one long one that crosses itself.
    for (const edge of edges) {
      const end = lesser(edge), a = this.spots.get(edge.from), b = this.spots.get(edge.to), via = this.bend(edge);
      const angle = Math.atan2(b.y - via.y, b.x - via.x), x = b.x - Math.cos(angle) * (b.radius + 2), y = b.y - Math.sin(angle) * (b.radius + 2);
      Object.assign(pen, { strokeStyle: this.colours.get(end.data.type), lineWidth: strong ? 1.6 : 1, globalAlpha: end.look.quiet && !strong ? alpha * 0.5 : alpha });
      pen.beginPath();
      pen.moveTo(a.x, a.y);
      pen.quadraticCurveTo(via.x, via.y, x, y);
      for (const turn of strong && this.directed && edge.data.directed !== false ? [-0.45, 0.45] : []) {
        pen.moveTo(x, y);
        pen.lineTo(x - 7 * Math.cos(angle + turn), y - 7 * Math.sin(angle + turn));
      }
      pen.stroke();
    }
  }

  drawNode(node, lit) {
    const { pen, paper } = this, { x, y, radius } = this.spots.get(node), colour = this.colours.get(node.data.type);
    const disc = (size, fillStyle, globalAlpha) => {
      Object.assign(pen, { fillStyle, globalAlpha });
      pen.beginPath();
      pen.arc(x, y, size, 0, 2 * Math.PI);
      pen.fill();
    };
    disc(radius + 1.5, paper, 1);
    if (node === this.selected || (lit && node.look.badge)) disc(radius + (node === this.selected ? 7 : 4), colour, node === this.selected ? 0.3 : 0.16);
    disc(radius, colour, lit ? 1 : 0.3);
    if (node.look.hollow) disc(Math.max(radius - 2, 0), paper, 1);
    if (!node.look.badge || radius < 8) return;
    Object.assign(pen, { fillStyle: paper, globalAlpha: 1, font: `700 ${Math.round(radius)}px ${this.family}` });
    pen.fillText(node.lines[0].match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "", x, y + 0.5);
  }

  // In order of importance. A label that would cover another, or a node, is left out until the view is closer.
  drawLabels(nodes, lit, edges) {
    const { pen, spots, width, height } = this, { LINE_HEIGHT } = GraphView, labels = [];
    const dots = (some) => some.map((node) => spots.get(node)).map(({ x, y, radius }) => ({ x, y, across: radius, down: radius }));
    const all = dots(nodes), bright = dots(nodes.filter(lit)), most = (width * height) / GraphView.LABEL_AREA;
    const hits = (a) => (b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
    const inside = ({ x, y, across, down }) => Math.abs(x - width / 2) + across <= width / 2 && Math.abs(y - height / 2) + down <= height / 2;
    const write = (lines, font, alpha, boxes, obstacles) => {
      const box = boxes.find((one) => inside(one) && !labels.some(hits(one)) && !obstacles.some(hits(one)));
      if (!box) return;
      labels.push(box);
      Object.assign(pen, { font, fillStyle: this.ink, strokeStyle: this.paper, lineWidth: 4 });
      lines.forEach((line, at) => {
        const y = box.y + (at - (lines.length - 1) / 2) * LINE_HEIGHT;
        pen.globalAlpha = 0.9;
        pen.strokeText(line, box.x, y);
        pen.globalAlpha = alpha;
        pen.fillText(line, box.x, y);
      });
    };
    const name = (node, at) => {
      const { x, y, radius } = spots.get(node), across = node.width / 2 + 2, down = (node.lines.length * LINE_HEIGHT) / 2;
      const reach = radius + (node.look.badge || node === this.selected ? 5 : 2.5);
      const boxes = [[0, 1], [0, -1], [1, 0], [-1, 0]].map(([dx, dy]) => ({ x: x + dx * (reach + across), y: y + dy * (reach + down), across, down }));
      // The few that matter most are named even where that hides a lesser node.
      const obstacles = !lit(node) ? all : bright.slice(0, node.look.badge || at < 8 ? 8 : undefined);
      if (labels.length < most) write(node.lines, node.font, !lit(node) ? 0.3 : node.look.quiet ? 0.6 : 1, boxes, obstacles);
    };
    nodes.filter(lit).forEach(name);
    for (const edge of edges.length > 16 ? [] : edges) {
      const a = spots.get(edge.from), b = spots.get(edge.to), via = this.bend(edge), text = GraphView.wrap(edge.data.type)[0].replaceAll("_", " ");
      pen.font = `italic 10.5px ${this.family}`;
      const box = { x: (a.x + b.x) / 4 + via.x / 2, y: (a.y + b.y) / 4 + via.y / 2, across: pen.measureText(text).width / 2 + 2, down: 6 };
      write([text], pen.font, 0.7, [box], bright);
    }
    if (this.scale > 0.8) nodes.filter((node) => !lit(node)).forEach(name);
  }

  /** The nearest one within reach, which for a finger is further. */
  nodeAt({ offsetX, offsetY, pointerType }) {
    let nearest, reach = pointerType === "touch" ? 14 : 5;
    for (const [node, { x, y, radius }] of this.spots ?? []) {
      const distance = Math.hypot(x - offsetX, y - offsetY) - radius;
      if (distance < reach) [nearest, reach] = [node, distance];
    }
    return nearest;
  }

  /** Keeps the point at this offset from the canvas's middle where it is. */
  zoom(factor, dx = 0, dy = 0) {
    const scale = Math.max(0.02, Math.min(8, this.scale * factor));
    this.x += dx / this.scale - dx / scale;
    this.y += dy / this.scale - dy / scale;
    Object.assign(this, { scale, framed: null });
    this.wake();
  }

  pan(dx, dy) {
    Object.assign(this, { x: this.x - dx / this.scale, y: this.y - dy / this.scale, framed: null });
    this.wake();
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId), dx = event.offsetX - last.x, dy = event.offsetY - last.y;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.travelled += Math.hypot(dx, dy);
    if (other) {
      const apart = Math.hypot(last.x - other.x, last.y - other.y) || 1;
      this.zoom(Math.hypot(event.offsetX - other.x, event.offsetY - other.y) / apart);
    } else if (this.held) {
      const rest = { x: this.held.x + dx / this.scale, y: this.held.y + dy / this.scale };
      Object.assign(this.held, rest, { rest });
      this.pan(0, 0);
    } else {
      this.pan(dx, dy);
    }
    Object.assign(last, { x: event.offsetX, y: event.offsetY });
  }

  listen() {
    const { canvas } = this;
    const on = (name, handle) => canvas.addEventListener(name, handle, { signal: this.stop.signal, passive: false });
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
      Object.assign(this, { held: this.nodeAt(event), travelled: 0 });
    });
    on("pointermove", (event) => {
      if (this.pointers.has(event.pointerId)) return this.drag(event);
      const hovered = this.nodeAt(event);
      if (hovered !== this.hovered) this.wake();
      this.hovered = hovered;
      canvas.style.cursor = hovered ? "pointer" : "grab";
    });
    for (const name of ["pointerup", "pointercancel"]) {
      on(name, (event) => {
        if (name === "pointerup" && this.travelled < 5) this.select(this.held?.data.id);
        this.pointers.delete(event.pointerId);
        this.held = null;
      });
    }
    on("pointerleave", () => {
      this.hovered = undefined;
      this.wake();
    });
    on("dblclick", (event) => (this.nodeAt(event) ? this.onExpand(this.nodeAt(event).data) : this.fit()));
    on("wheel", (event) => {
      event.preventDefault();
      const { clientWidth: width, clientHeight: height } = canvas;
      this.zoom(Math.exp(-event.deltaY / 500), event.offsetX - width / 2, event.offsetY - height / 2);
    });
    const keys = new Map(Object.entries({
      ArrowLeft: () => this.pan(60, 0), ArrowRight: () => this.pan(-60, 0),
      ArrowUp: () => this.pan(0, 60), ArrowDown: () => this.pan(0, -60),
      "+": () => this.zoom(1.25), "=": () => this.zoom(1.25), "-": () => this.zoom(0.8), 0: () => this.fit(),
      Escape: () => this.select(null), Enter: () => this.selected && this.onExpand(this.selected.data),
    }));
    on("keydown", (event) => {
      if (!keys.has(event.key) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys.get(event.key)();
    });
  }
}
