// The exported page around the renderer: search, legend and details. Text goes in through textContent alone.
"use strict";

const MOST_LISTED = 60;
const part = (id) => document.getElementById(id);
const graph = JSON.parse(part("data").textContent);
const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
const hidden = new Set();
const view = new GraphView(part("canvas"), { onSelect: showNode });

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function dot(type) {
  const mark = element("i");
  mark.style.background = view.colours.get(type);
  return mark;
}

function link(node, note) {
  const button = element("button", "", "row");
  button.append(dot(node.type), element("bdi", node.name), element("small", note));
  button.addEventListener("click", () => view.select(node.id, { centre: true }));
  return button;
}

function showNode(node) {
  if (!node) return showMatches();
  const edges = graph.edges.filter(({ source, target }) => source === node.id || target === node.id);
  const links = edges.slice(0, MOST_LISTED).map(({ source, target, type, directed = true }) => {
    const note = !directed ? type : source === node.id ? `→ ${type}` : `← ${type}`;
    return link(nodes.get(source === node.id ? target : source), note);
  });
  const more = edges.length > MOST_LISTED ? [element("p", `and ${edges.length - MOST_LISTED} more`, "quiet")] : [];
  const head = [element("h2", node.name), element("p", node.type, "quiet"), element("p", node.description)];
  part("details").replaceChildren(...head, ...links, ...more);
}

function showMatches() {
  const wanted = part("search").value.trim().toLowerCase();
  const found = graph.nodes.filter((node) => `${node.name} ${node.description}`.toLowerCase().includes(wanted));
  const hint = wanted ? `${found.length} found` : "Choose a node to see its edges. Drag to move, scroll to zoom.";
  const links = wanted ? found.slice(0, MOST_LISTED).map((node) => link(node, node.type)) : [];
  part("details").replaceChildren(element("p", hint, "quiet"), ...links);
}

function legendEntry([type, count]) {
  const button = element("button", "", "chip");
  button.append(dot(type), element("bdi", type), element("small", count));
  button.ariaPressed = true;
  button.addEventListener("click", () => {
    if (!hidden.delete(type)) hidden.add(type);
    button.ariaPressed = !hidden.has(type);
    view.filter((node) => !hidden.has(node.type));
  });
  return button;
}

view.setGraph(graph);
part("legend").append(...view.types().slice(0, 16).map(legendEntry));
part("search").addEventListener("input", showMatches);
part("fit").addEventListener("click", () => view.fit());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => view.wake());
showMatches();
