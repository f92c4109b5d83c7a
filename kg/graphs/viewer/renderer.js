// Draws a graph on a canvas. Labels are only ever painted, so no text in a graph can become markup.
//
//   const view = new GraphView(canvas, { onSelect(node), onExpand(node) });
//   view.setGraph({ nodes: [{ id, name, type }], edges: [{ source, target, type }], directed });
//
// Nodes that were shown before keep their places. Colours come from the canvas's CSS `color` and `background-color`.
"use strict";

class GraphView {
  static PALETTE = ["#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377", "#ee7733", "#009988"];
  static OTHER_COLOUR = "#999999";
  static LINK_LENGTH = 70;
  static LABEL_CHARACTERS = 32;
  static MOST_LABELS = 150;
  static FRAME_MS = 12;

  constructor(canvas, { onSelect = () => {}, onExpand = () => {} } = {}) {
    Object.assign(this, { canvas, onSelect, onExpand, nodes: [], edges: [], byId: new Map(), colours: new Map() });
    Object.assign(this, { x: 0, y: 0, scale: 1, heat: 0, selected: null, visible: () => true, following: true });
    this.pointers = new Map();
    this.stop = new AbortController();
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(canvas);
    this.listen();
  }

  setGraph({ nodes, edges, directed = true }) {
    const before = this.byId;
    this.directed = directed;
    this.byId = new Map(nodes.map((data) => [data.id, { ...before.get(data.id), data, near: new Set() }]));
    this.edges = edges
      .map((data) => ({ data, from: this.byId.get(data.source), to: this.byId.get(data.target) }))
      .filter(({ from, to }) => from && to && from !== to);
    for (const { from, to } of this.edges) {
      from.near.add(to);
      to.near.add(from);
    }
    this.nodes = [...this.byId.values()].sort((a, b) => b.near.size - a.near.size);
    this.nodes.forEach((node, at) => this.place(node, at, before));
    for (const [type] of this.types()) {
      if (!this.colours.has(type)) this.colours.set(type, GraphView.PALETTE[this.colours.size] ?? GraphView.OTHER_COLOUR);
    }
    this.selected = this.byId.get(this.selected?.data.id) ?? null;
    this.heat = before.size ? 0.5 : 1;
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

  select(id, { centre = false } = {}) {
    this.selected = this.byId.get(id) ?? null;
    if (centre && this.selected) {
      Object.assign(this, { following: false, x: this.selected.x, y: this.selected.y, scale: Math.max(this.scale, 1) });
    }
    this.onSelect(this.selected?.data ?? null);
    this.wake();
  }

  fit() {
    this.following = true;
    this.wake();
  }

  destroy() {
    this.stop.abort();
    this.resizing.disconnect();
    cancelAnimationFrame(this.frame);
  }

  // New nodes start on a sunflower's spiral, around a neighbour that is there already if they have one.
  place(node, at, before) {
    node.radius = Math.min(5 + 1.6 * Math.sqrt(node.near.size), 22);
    if (before.has(node.data.id)) return;
    const anchor = [...node.near].find((other) => before.has(other.data.id));
    const distance = anchor ? GraphView.LINK_LENGTH : 25 * Math.sqrt(at + 0.5);
    node.x = (anchor?.x ?? 0) + distance * Math.cos(at * 2.39996);
    node.y = (anchor?.y ?? 0) + distance * Math.sin(at * 2.39996);
    node.vx = node.vy = 0;
  }

  wake() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      const until = performance.now() + GraphView.FRAME_MS;
      while (this.heat > 0.01 && performance.now() < until) this.step();
      this.draw();
      this.canvas.dataset.settled = this.heat <= 0.01;
      if (this.heat > 0.01) this.wake();
    });
  }

  // Nodes repel each other, edges pull like springs, and a weak pull to the middle keeps the islands together.
  step() {
    const { nodes, heat } = this;
    for (let i = 0; i < nodes.length; i++) {
      const a = nodes[i];
      for (let j = i + 1; j < nodes.length; j++) {
        const b = nodes[j], dx = a.x - b.x || 0.1, dy = a.y - b.y;
        const push = (260 * heat) / Math.max(dx * dx + dy * dy, 100);
        a.vx += dx * push; a.vy += dy * push; b.vx -= dx * push; b.vy -= dy * push;
      }
    }
    for (const { from, to } of this.edges) {
      const dx = to.x - from.x, dy = to.y - from.y, length = Math.hypot(dx, dy) || 1;
      const pull = (heat * (length - GraphView.LINK_LENGTH)) / length / Math.min(from.near.size, to.near.size);
      const share = to.near.size / (from.near.size + to.near.size);
      from.vx += dx * pull * share; from.vy += dy * pull * share;
      to.vx -= dx * pull * (1 - share); to.vy -= dy * pull * (1 - share);
    }
    for (const node of nodes) {
      node.vx = (node.vx - node.x * 0.06 * heat) * 0.6;
      node.vy = (node.vy - node.y * 0.08 * heat) * 0.6;
      if (node === this.held) continue;
      node.x += Math.max(-80, Math.min(80, node.vx));
      node.y += Math.max(-80, Math.min(80, node.vy));
    }
    // A step costs the square of the nodes, so a large graph gets fewer of them.
    this.heat *= 0.98 - Math.min(nodes.length / 20000, 0.08);
  }

  frameAll() {
    const shown = this.nodes.filter(this.visible);
    if (!shown.length) return;
    const span = (axis) => shown.reduce(([low, high], n) => [Math.min(low, n[axis]), Math.max(high, n[axis])], [1e9, -1e9]);
    const [left, right] = span("x"), [top, bottom] = span("y");
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.scale = Math.max(0.02, Math.min((width - 130) / (right - left + 1), (height - 80) / (bottom - top + 1), 2));
  }

  onScreen(node) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return {
      x: (node.x - this.x) * this.scale + width / 2,
      y: (node.y - this.y) * this.scale + height / 2,
      radius: Math.max(2, node.radius * Math.min(this.scale, 1.2)),
    };
  }

  draw() {
    if (this.following) this.frameAll();
    const { canvas } = this, ratio = devicePixelRatio, style = getComputedStyle(canvas);
    canvas.width = canvas.clientWidth * ratio;
    canvas.height = canvas.clientHeight * ratio;
    const pen = canvas.getContext("2d"), focus = this.hovered ?? this.selected;
    const lit = (node) => !focus || node === focus || focus.near.has(node);
    const shown = this.nodes.filter(this.visible), spots = new Map(shown.map((node) => [node, this.onScreen(node)]));
    const edges = this.edges.filter(({ from, to }) => spots.has(from) && spots.has(to));
    const own = edges.filter(({ from, to }) => from === focus || to === focus);
    pen.scale(ratio, ratio);
    pen.strokeStyle = style.color;
    this.drawEdges(pen, edges, spots, focus ? 0.08 : edges.length > 2000 ? 0.1 : 0.3);
    this.drawEdges(pen, own, spots, 0.7);
    for (const [node, { x, y, radius }] of [...spots].reverse()) {
      pen.globalAlpha = lit(node) ? 1 : 0.2;
      pen.fillStyle = this.colours.get(node.data.type);
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.lineWidth = 2;
      if (node === this.selected) pen.stroke();
    }
    const named = shown.filter(lit).sort((a, b) => (b === focus) - (a === focus));
    const labels = named.map((node) => {
      const { x, y, radius } = spots.get(node);
      return { text: node.data.name, x, heights: [y + radius + 10, y - radius - 9], size: 12 };
    });
    for (const { data, from, to } of own) {
      const a = spots.get(from), b = spots.get(to);
      labels.push({ text: data.type, x: (a.x + b.x) / 2, heights: [(a.y + b.y) / 2], size: 10 });
    }
    this.drawLabels(pen, labels, style);
  }

  drawEdges(pen, edges, spots, alpha) {
    pen.globalAlpha = alpha;
    pen.beginPath();
    for (const { from, to } of edges) {
      const a = spots.get(from), b = spots.get(to), angle = Math.atan2(b.y - a.y, b.x - a.x);
      const x = b.x - Math.cos(angle) * (b.radius + 1), y = b.y - Math.sin(angle) * (b.radius + 1);
      pen.moveTo(a.x, a.y);
      pen.lineTo(x, y);
      if (!this.directed || this.scale < 0.6) continue;
      pen.moveTo(x - 7 * Math.cos(angle - 0.4), y - 7 * Math.sin(angle - 0.4));
      pen.lineTo(x, y);
      pen.lineTo(x - 7 * Math.cos(angle + 0.4), y - 7 * Math.sin(angle + 0.4));
    }
    pen.stroke();
  }

  // In order of importance. A label that would cover another is left out until the view is closer.
  drawLabels(pen, labels, style) {
    const taken = [], { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3, lineJoin: "round" });
    Object.assign(pen, { fillStyle: style.color, strokeStyle: style.backgroundColor });
    for (const { text, x, heights, size } of labels) {
      if (taken.length >= GraphView.MOST_LABELS * Math.min(this.scale, 1)) break;
      if (x < 0 || heights[0] < 0 || x > width || heights[0] > height) continue;
      const letters = [...String(text ?? "")];
      const label = letters.slice(0, GraphView.LABEL_CHARACTERS).join("") + (letters.length > GraphView.LABEL_CHARACTERS ? "…" : "");
      pen.font = `${size}px ${style.fontFamily}`;
      const half = pen.measureText(label).width / 2 + 3;
      const beside = taken.filter((other) => Math.abs(other.x - x) < other.half + half);
      const y = heights.find((level) => beside.every((other) => Math.abs(other.y - level) >= 14));
      if (y === undefined) continue;
      taken.push({ x, y, half });
      pen.globalAlpha = size < 12 ? 0.75 : 1;
      pen.strokeText(label, x, y);
      pen.fillText(label, x, y);
    }
  }

  nodeAt({ offsetX, offsetY }) {
    return this.nodes.find((node) => {
      const { x, y, radius } = this.onScreen(node);
      return this.visible(node) && Math.hypot(x - offsetX, y - offsetY) <= radius + 4;
    });
  }

  /** Keeps the point at this offset from the canvas's middle where it is. */
  zoom(factor, dx = 0, dy = 0) {
    const scale = Math.max(0.02, Math.min(8, this.scale * factor));
    this.x += dx / this.scale - dx / scale;
    this.y += dy / this.scale - dy / scale;
    Object.assign(this, { scale, following: false });
    this.wake();
  }

  pan(dx, dy) {
    Object.assign(this, { x: this.x - dx / this.scale, y: this.y - dy / this.scale, following: false });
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
      Object.assign(this.held, { x: this.held.x + dx / this.scale, y: this.held.y + dy / this.scale });
      this.following = false;
      this.wake();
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
      "+": () => this.zoom(1.25), "-": () => this.zoom(0.8), 0: () => this.fit(), Escape: () => this.select(null),
      Enter: () => this.selected && this.onExpand(this.selected.data),
    }));
    on("keydown", (event) => {
      if (!keys.has(event.key) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys.get(event.key)();
    });
  }
}
