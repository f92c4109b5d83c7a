// Memory or an attached graph, a neighbourhood at a time. GraphView is the renderer that the HTML export uses too.
import { address, all, get } from "../api.js";
import { counted, day, fill, h, link, name, words } from "../dom.js";
import { DYES, dye, empty, groupsToChoose, loader, messages, option, problem, searchBox, tag, toast, toggle } from "../parts.js";

const MEMORY = "memory";
const MEMORY_DYES = { person: "woad", decision: "madder", fact: "weld", entity: "verdigris", document: "orchil", episode: "slate" };
const PERIODS = { "Any time": 0, "Last 7 days": 7, "Last 30 days": 30, "Last year": 365 };
// A view starts with a node for so many square pixels, which leaves room for most of their names.
const NODE_AREA = 6500, FEWEST_NODES = 20, FIRST_NODES = 200;
const NEIGHBOURS = 40, LISTED = 40, SOURCES = 5;
// The layout takes time with the square of this. Past it, expanding starts a new neighbourhood.
const MOST_NODES = 500;
const DAY_MS = 86_400_000;

export async function show(root, { session, signal, given, remember }) {
  const [graphs, groups] = await Promise.all([all("/kg/databases", "databases"), groupsToChoose(session)]);
  let nodes = new Map(), edges = new Map(), dyes = new Map(), shown = {}, centre = given.get("node") ?? "", latest = 0;
  const hidden = new Set(), inMemory = () => which.value === MEMORY;
  const afresh = () => {
    centre = "";
    load();
  };
  const which = h("select", { ariaLabel: "Graph", hidden: graphs.length + groups.length < 2 },
    graphs.map((one) => option(one.name === MEMORY ? "Memory" : one.name, one.name)),
    groups.length > 0 && h("optgroup", { label: "What one group hears" }, groups.map((one) => h("option", { value: MEMORY, "data-chat": one.id }, one.name))));
  const heard = () => (inMemory() ? { chat: which.selectedOptions[0].dataset.chat, direct: direct.checked } : {});
  const search = searchBox("Find a person, fact or thing", afresh, given.get("query") ?? "");
  const period = h("select", { ariaLabel: "Time" }, Object.entries(PERIODS).map(([label, days]) => option(label, days)), option("Between dates…", "dates"));
  const [from, until] = ["From", "Until"].map((ariaLabel) => h("input", { type: "date", ariaLabel, onchange: () => load() }));
  const dates = h("span.dates", { hidden: true }, from, "to", until);
  const [directLabel, direct] = toggle("Direct chats", () => load(), given.has("direct"));
  const leave = h("button.leave", { hidden: true, onclick: leaveFocus }, "← Leave focus");
  const canvas = h("canvas", { tabIndex: 0, role: "img", ariaLabel: "The graph. Arrow keys move it, + and - zoom. The list beside it holds the same nodes." });
  const legend = h("div.legend", { role: "group", ariaLabel: "Types" }), notice = h("div.notice"), size = h("span.size", { role: "status" });
  const download = h("a", {}, "Export"), details = h("aside.panel", { ariaLabel: "Details" });
  const look = ({ type, properties }) =>
    inMemory() ? { badge: type === "person", quiet: type === "episode", hollow: type === "episode" || properties.current === false } : {};
  const view = new GraphView(canvas, { onSelect: (node) => showDetails(node), onExpand: expand, look });
  const control = (label, sign, onclick) => h("button", { ariaLabel: label, onclick }, sign);

  function fetchPart(query) {
    const type = hidden.size ? [...dyes.keys()].filter((one) => !hidden.has(one)) : undefined;
    if (!inMemory()) return get(`/kg/databases/${encodeURIComponent(which.value)}/graph`, { type, ...query });
    const midnight = (input, days) => input.value && new Date(new Date(`${input.value}T00:00`).getTime() + days * DAY_MS).toISOString();
    const span = period.value === "dates"
      ? { since: midnight(from, 0), until: midnight(until, 1) }
      : { since: period.value > 0 ? new Date(Date.now() - period.value * DAY_MS).toISOString() : "" };
    return get("/memory/graph", { type, ...heard(), ...span, ...query });
  }

  function add(part) {
    for (const node of part.nodes) {
      const episode = inMemory() && node.type === "episode";
      // A match keeps the words that it was found by.
      if (!nodes.has(node.id)) nodes.set(node.id, episode ? { ...node, name: `${node.properties.chat}, ${day(node.properties.start)}` } : node);
    }
    for (const edge of part.edges) edges.set(JSON.stringify([edge.source, edge.type, edge.target]), edge);
    view.setGraph({ nodes: [...nodes.values()], edges: [...edges.values()], directed: part.directed });
    for (const [type] of view.types()) if (!dyes.has(type)) dyes.set(type, DYES[dyes.size] ?? "slate");
    paint();
    fill(size, counted(nodes.size, "node"), shown.truncated && [" shown", h("span.wide", {}, ". Search or expand for more.")]);
    showLegend();
  }

  function paint() {
    const style = getComputedStyle(canvas);
    for (const [type, colour] of dyes) view.colours.set(type, style.getPropertyValue(`--${colour}`));
    view.wake();
  }

  async function load({ step } = {}) {
    const turn = ++latest, time = period.value !== "0" && period.value;
    remember({ graph: !inMemory() && which.value, ...heard(), query: search.value, node: centre, time, from: from.value, until: until.value, hide: [...hidden] }, { step });
    leave.hidden = !centre;
    dates.hidden = !inMemory() || period.value !== "dates";
    period.hidden = !inMemory();
    directLabel.hidden = !inMemory() || !session.operator || Boolean(heard().chat);
    download.href = address(`/kg/databases/${encodeURIComponent(which.value)}/export`, { format: "html", ...heard() });
    stage.ariaBusy = true;
    const limit = Math.max(FEWEST_NODES, Math.min(FIRST_NODES, Math.round((canvas.clientWidth * canvas.clientHeight) / NODE_AREA)));
    const part = await fetchPart({ query: search.value, node: centre, limit }).catch((error) => ({ error, nodes: [], edges: [], matches: [] }));
    if (turn !== latest) return;
    [nodes, edges, shown] = [new Map(), new Map(), part];
    view.setGraph({ nodes: [], edges: [] });
    add(part);
    view.fit();
    view.select(centre);
    stage.ariaBusy = false;
    root.classList.toggle("bare", !nodes.size);
    fill(notice, part.error ? problem(part.error) : !nodes.size && nothing());
  }

  function nothing() {
    if (search.value || hidden.size || (inMemory() && period.value !== "0")) return empty("No node fits", "Try other words, more types or a longer time.");
    if (!inMemory()) return empty("This graph is empty", "Add documents to it, or choose another.");
    return empty("Nothing to draw yet", "The graph grows as people talk in a group with Kith. To start from a chat's history, import an export:", "kith import PATH");
  }

  async function expand(node) {
    if (nodes.size > MOST_NODES - NEIGHBOURS) return focusOn(node);
    const before = nodes.size, turn = latest;
    const part = await fetchPart({ node: node.id, limit: NEIGHBOURS }).catch((error) => toast(error.message));
    if (!part || turn !== latest) return;
    add(part);
    if (details.contains(document.activeElement)) choose(node.id);
    else view.select(node.id, { centre: true });
    toast(nodes.size > before ? `Added ${counted(nodes.size - before, "node")}.` : part.truncated ? "Focus on it to see more of its neighbours." : "All its neighbours are shown.");
  }

  function focusOn(node) {
    centre = node.id;
    details.focus({ preventScroll: true });
    load({ step: true });
  }

  function leaveFocus() {
    centre = "";
    details.focus({ preventScroll: true });
    load({ step: true });
  }

  function showLegend() {
    const counts = new Map(view.types()), focused = legend.contains(document.activeElement) && document.activeElement.value;
    const chip = ([type, colour]) => {
      const onclick = () => {
        if (hidden.delete(type) || (counts.size > 1 && hidden.add(type))) load();
      };
      return h("button.chip", { value: type, ariaPressed: !hidden.has(type), "--dye": dye(colour), onclick }, name(words(type)), h("small", {}, counts.get(type)));
    };
    fill(legend, [...dyes].filter(([type]) => counts.has(type) || hidden.has(type)).slice(0, 12).map(chip));
    [...legend.children].find((one) => one.value === focused)?.focus();
  }

  function choose(id) {
    view.select(id, { centre: true });
    details.focus({ preventScroll: true });
    details.scrollTo(0, 0);
  }

  function entry(node, note, quote) {
    const button = h("button.node", { "--dye": dye(dyes.get(node.type)), onclick: () => choose(node.id) }, name(node.name), h("small", {}, note));
    return h("li", {}, button, quote && h("p.quote", { dir: "auto" }, quote));
  }

  function overview() {
    const found = shown.matches?.length > 0, list = found ? shown.matches.map((id) => nodes.get(id)) : view.nodes.map((one) => one.data);
    return [
      h("h2", {}, found ? "Best matches" : "In this view"),
      h("p.quiet", {}, "Choose a node to see where it came from. Double-click one to add its neighbours."),
      h("ul.nodes", {}, list.slice(0, LISTED).map((node) => entry(node, words(node.type), found && node.description))),
    ];
  }

  const showDetails = loader(details, async (_, node) => {
    if (!node) return overview();
    const { properties: about } = node, isFact = inMemory() && node.id.startsWith("fact:");
    const query = inMemory() && node.type === "episode" && node.description ? search.value : "";
    const said = inMemory() ? (await get("/memory/graph/sources", { node: node.id, query, ...heard() })).messages.slice(-SOURCES) : [];
    const near = [...edges.values()].filter(({ source, target }) => source === node.id || target === node.id);
    const neighbour = ({ source, target, type, directed = true }) =>
      entry(nodes.get(source === node.id ? target : source), directed ? `${source === node.id ? "→" : "←"} ${words(type)}` : words(type));
    return [
      h("button.plain", { onclick: () => choose(null) }, "← All nodes"),
      h("p.tags", {}, tag(words(node.type), dyes.get(node.type)), about.current === false && tag("no longer holds"), about.pinned && tag("pinned", "orchil")),
      h("h2.said", { dir: "auto" }, about.link ? link(about.link, node.name) : node.name),
      !query && node.description && h("p", { dir: "auto" }, node.description),
      h("div.actions", {},
        h("button.main", { onclick: () => expand(node) }, "Expand"),
        h("button", { onclick: () => focusOn(node) }, "Focus"),
        isFact && h("a.button", { href: `#/memories?fact=${node.id.slice(5)}${direct.checked ? "&direct" : ""}` }, "History"),
        inMemory() && node.id.startsWith("entry:") && h("a.button", { href: `#/topics?entry=${node.id.slice(6)}${direct.checked ? "&direct" : ""}` }, "Topic")),
      said.length > 0 && [h("h3", {}, isFact ? "Source" : query ? "Messages found" : "Latest messages"), messages(said)],
      near.length > 0 && [h("h3", {}, "Connected to"), h("ul.nodes", {}, near.slice(0, LISTED).map(neighbour))],
    ];
  });

  function changeGraph() {
    dyes = new Map(inMemory() ? Object.entries(MEMORY_DYES) : []);
    hidden.clear();
  }

  which.onchange = () => {
    changeGraph();
    search.value = "";
    afresh();
  };
  period.onchange = () => load();
  details.tabIndex = -1;
  addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest("input, select") && (centre ? leaveFocus() : choose(null)), { signal });
  addEventListener("theme", paint, { signal });
  signal.addEventListener("abort", () => view.destroy());
  const zoom = h("div.zoom", {}, control("Zoom in", "+", () => view.zoom(1.3)), control("Zoom out", "−", () => view.zoom(1 / 1.3)), control("Fit", "Fit", () => view.fit()));
  const stage = h("div.stage", {}, legend, canvas, notice, leave, h("p.foot", {}, size, download), zoom);
  fill(root, h("div.tools", {}, h("h1", {}, "Graph"), search, which, period, dates, directLabel), stage, details);
  const graphGiven = [...which.options].find((one) => one.value === (given.get("graph") ?? MEMORY) && one.dataset.chat === (given.get("chat") ?? undefined));
  if (graphGiven) graphGiven.selected = true;
  period.value = [...period.options].find((one) => one.value === given.get("time"))?.value ?? 0;
  [from.value, until.value] = [given.get("from"), given.get("until")];
  changeGraph();
  // An attached graph's types are known only once it has been drawn whole.
  if (given.has("hide") && !inMemory()) await load();
  for (const type of given.getAll("hide")) hidden.add(type);
  await load();
}
