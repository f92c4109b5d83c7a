// What Kith would recall for a person in a chat, and why each result ranks where it does.
import { send } from "../api.js";
import { counted, fill, h, words } from "../dom.js";
import { bead, empty, excerpts, heading, loader, option, origin, said, searchBox, strand, tag, toggle, viewpoint } from "../parts.js";

const GROUPS = { keyword: "woad", vector: "orchil", graph: "verdigris", context: "weld" };
const KINDS = { Everything: "", "As the model gets it": "evidence", Messages: "message", Facts: "fact", Passages: "passage", Nodes: "node" };
const EXAMPLES = ["What did we decide?", "Who lives where?"];
const RESULTS = 20;

const lift = (result) => Object.values(result.groups).reduce((sum, share) => sum + Math.max(share, 0), 0);

function shares(result, most) {
  const signals = Object.entries(result.signals).filter(([, share]) => share).sort((a, b) => b[1] - a[1]);
  const parts = Object.entries(GROUPS).map(([group, colour]) => [group, result.groups[group] ?? 0, colour]);
  const score = ["Score ", h("b", {}, result.score.toFixed(2))];
  return h("div.shares", {},
    Object.keys(result.groups).length > 0 && strand(parts, most, (share) => share.toFixed(2)),
    signals.length
      ? h("details", {}, h("summary", {}, score), h("dl", {}, signals.map(([signal, share]) => [h("dt", {}, words(signal)), h("dd", {}, share.toFixed(3))])))
      : h("small", {}, score));
}

function list(results, most) {
  const row = (result) =>
    h("li", {}, bead(result.speaker || result.kind), h("div.result", {},
      h("div", {},
        origin(result, result.kind !== "message" && tag(result.kind, "woad"), result.past && tag("no longer holds")),
        said(result),
        !result.past && result.outdated?.map((text) => h("p.quiet", { dir: "auto" }, `No longer holds: ${text}`))),
      shares(result, most(result.kind))));
  return h("ol.cord", {}, results.map(row));
}

function evidence({ excerpts: found, read_through: stretch, ms }) {
  const read = stretch ? `, with ${stretch.shown} of the ${counted(stretch.total, "message")} asked about` : "";
  return [
    h("p.quiet", { role: "status" }, `${counted(found.length, "excerpt")} in ${ms.toFixed(0)} ms${read}`),
    found.length ? h("div.card", {}, excerpts(found)) : empty("Nothing relevant", "The model would be told that nothing was found."),
  ];
}

export async function show(root, { session, given, remember }) {
  const found = h("section", { ariaLabel: "Results" });
  const load = loader(found, async () => {
    directLabel.hidden = !session.operator || Object.values(view.value()).some(Boolean);
    remember({ query: search.value, kind: kind.value, direct: direct.checked, ...view.value() });
    if (!search.value.trim()) return empty("Ask as someone would", "Choose a person and a chat to see only what Kith could tell them there. Nothing is stored, and no model is called.", EXAMPLES.map(example));
    if (kind.value === "evidence") return evidence(await send("POST", "/memory/evidence", { query: search.value, direct: direct.checked, ...view.value() }));
    const { results, ms } = await send("POST", "/memory/search", { query: search.value, k: RESULTS, kind: kind.value, direct: direct.checked, ...view.value() });
    // Scores of two kinds cannot be compared, so each kind's bars have a scale of their own.
    const most = (which) => Math.max(...results.filter((one) => one.kind === which).map(lift), 1e-9);
    const relevant = results.filter((one) => one.relevant), rest = results.filter((one) => !one.relevant);
    return [
      h("p.quiet", { role: "status" }, `${counted(relevant.length, "relevant result")} in ${ms.toFixed(ms < 10 ? 1 : 0)} ms`),
      relevant.length ? h("div.card", {}, list(relevant, most)) : empty("Nothing relevant", "This audience has heard nothing about that. Try other words, or another chat."),
      rest.length > 0 && h("details.misses", {}, h("summary", {}, counted(rest.length, "near miss", "near misses")), h("div.card", {}, list(rest, most))),
    ];
  });
  const search = searchBox("What did we decide about…?", load, given.get("query") ?? "");
  const kind = h("select", { ariaLabel: "Kind", onchange: load }, Object.entries(KINDS).map(([label, value]) => option(label, value)));
  const example = (question) => h("button", { onclick: () => ((search.value = question), search.focus(), load()) }, question);
  const [directLabel, direct] = toggle("Direct chats", load, given.has("direct"));
  const view = await viewpoint(session, load, { everywhere: "every chat", anyone: "anyone", start: Object.fromEntries(given) });
  kind.value = Object.values(KINDS).find((one) => one === given.get("kind")) ?? "";
  fill(root, heading("Recall", "What Kith would find for a question, and why."), h("div.ask", {}, search, h("div.tools", {}, view.element, kind, directLabel)), found);
  await load();
}
