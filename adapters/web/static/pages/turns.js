// How each reply came about.
import { get } from "../api.js";
import { counted, fill, h, money, number, words } from "../dom.js";
import { markdown } from "../markdown.js";
import { DYES, bead, empty, excerpts, heading, loader, origin, paged, sources, split, strand, tag, toggle } from "../parts.js";

const FAILURES = { no_model: "no model", capped: "spending cap", too_often: "asked too often" };

const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);
const question = (turn) => turn.question ?? h("em", {}, "The question has been forgotten.");
const tags = (turn) => [tag(words(turn.intent), "woad"), turn.failure && tag(FAILURES[turn.failure] ?? words(turn.failure), "madder")];
const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value || "none"));

function budget(tokens = {}) {
  const parts = Object.entries(tokens).filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  const total = parts.reduce((sum, [, count]) => sum + count, 0);
  const dyed = parts.map(([part, count], at) => [words(part), count, DYES[at] ?? "slate"]);
  return total > 0 && [h("h3", {}, `Budget: about ${counted(total, "token")}`), strand(dyed, total, number)];
}

function inFull(turn) {
  const { usage } = turn;
  const listed = turn.sources.filter((source) => source.cited || source.kind !== "message");
  return [
    origin({ ...turn, speaker: turn.person }),
    h("h2.said", { dir: "auto" }, question(turn)),
    h("div.reply", {}, turn.reply ? markdown(turn.reply) : h("em", {}, turn.failure ? "Kith sent only a notice." : "The reply has been forgotten.")),
    h("dl.figures", {},
      figure("Intent", `${words(turn.intent)} (${Math.round(100 * turn.confidence)}%)`),
      figure("Time", duration(turn.ms)),
      figure("Cost", money(turn.cost)),
      figure("Model", turn.model),
      figure("Tokens", usage && `${number(usage.input_tokens)} in, ${number(usage.output_tokens)} out`),
      figure("Playbooks", turn.playbooks.join(", ")),
      figure("Tools", turn.tools.join(", "))),
    budget(turn.budget),
    h("h3", {}, "Memories"),
    listed.length > 0 && sources(listed),
    turn.excerpts.length > 0 && [h("h3", {}, "What the model read"), excerpts(turn.excerpts)],
    !turn.sources.length && h("p.quiet", {}, "Nothing was recalled for this reply."),
  ];
}

export async function show(root) {
  let first;
  const list = h("section", { ariaLabel: "Turns" }), details = h("div"), layout = split(list, details);
  const choose = loader(details, async (_, id) => {
    layout.mark(id);
    return id && inFull(await get(`/turns/${id}`));
  });

  function row(turn) {
    const onclick = () => {
      layout.open();
      choose(turn.id);
    };
    return h("li", {}, h("button.row", { "data-id": turn.id, onclick }, bead(turn.person),
      h("span", {}, h("span.said", { dir: "auto" }, question(turn)), origin({ ...turn, speaker: turn.person }, h("span", {}, duration(turn.ms)))),
      h("span.tags", {}, tags(turn))));
  }

  const loadList = loader(list, async () => {
    const fetchFrom = (offset) => get("/turns", { direct: direct.checked, offset }), page = await fetchFrom(0);
    first = page.turns[0]?.id;
    if (page.total) return [h("p.quiet", { role: "status" }, counted(page.total, "turn")), paged(h("ul.rows"), page, (next) => next.turns.map(row), fetchFrom)];
    if (direct.checked) return empty("No replies yet", ["Ask Kith something in a group or on the ", h("a", { href: "#/chat" }, "Chat page"), ", and see here how it answered."]);
    return empty("No replies in groups yet", "Mention Kith in a group. Switch on Direct chats to see those, and your own from the Chat page.");
  });
  const load = () => loadList().then(() => choose(first));
  const [directLabel, direct] = toggle("Direct chats", load);
  fill(root, heading("Turns", "Why Kith said what it said.", directLabel), layout.element);
  await load();
}
