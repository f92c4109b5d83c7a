// How each reply came about.
import { get } from "../api.js";
import { counted, fill, h, money, number, words } from "../dom.js";
import { markdown } from "../markdown.js";
import { DYES, bead, empty, excerpts, heading, loader, origin, paged, rowsUpTo, sources, split, strand, tag, toggle } from "../parts.js";

const FAILURES = { no_model: "no model", capped: "spending cap", too_often: "asked too often" };

const CAUSES = {
  key: "its key was refused", quota: "out of quota", busy: "busy or out of reach", refused: "it refused to answer", empty: "an empty answer",
  overflow: "the prompt was too long", media: "it could not read a file", setup: "wrongly set up", other: "it failed",
  adapted: "it wanted the request changed", stopped: "stopped by Kith",
};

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

function attempts(list = []) {
  const row = ({ provider, model, cause, usage, cost }) =>
    h("li", {},
      h("span", {}, `${provider}: ${model} `, tag(cause ? CAUSES[cause] ?? cause : "answered", cause ? "madder" : "verdigris"),
        h("small", {}, `${number(usage.input_tokens)} tokens in, ${number(usage.output_tokens)} out`)),
      h("span", {}, usage.input_tokens + usage.output_tokens ? money(cost) : "no charge"));
  return list.some((one) => one.cause) && [h("h3", {}, "Attempts"), h("ol.lines", { ariaLabel: "Attempts" }, list.map(row))];
}

function inFull(turn) {
  const { usage } = turn;
  const listed = turn.sources.filter((source) => source.cited || source.kind !== "message");
  const shownAs = (message) => turn.sources.find((source) => source.id === message.id && source.chat === message.chat)?.shown_as;
  return [
    origin({ ...turn, speaker: turn.person }),
    h("h2.said", { dir: "auto" }, question(turn)),
    h("div.reply", {}, turn.reply ? markdown(turn.tree) : h("em", {}, turn.failure ? "Kith sent only a notice." : "The reply has been forgotten.")),
    h("dl.figures", {},
      figure("Intent", `${words(turn.intent)} (${Math.round(100 * turn.confidence)}%)`),
      figure("Time", duration(turn.ms)),
      figure("Cost", money(turn.cost)),
      figure("Model", turn.model),
      figure("Tokens", usage && `${number(usage.input_tokens)} in, ${number(usage.output_tokens)} out`),
      figure("Playbooks", turn.playbooks.join(", ")),
      figure("Tools", turn.tools.join(", "))),
    attempts(turn.attempts),
    budget(turn.budget),
    h("h3", {}, "Memories"),
    listed.length > 0 && sources(listed),
    turn.excerpts.length > 0 && [h("h3", {}, turn.attempts?.length === 0 ? "What was recalled" : "What the model was sent"), excerpts(turn.excerpts, shownAs)],
    !turn.sources.length && h("p.quiet", {}, "Nothing was recalled for this reply."),
  ];
}

export async function show(root, { given, remember }) {
  let first, chosen = given.get("turn"), rows = Number(given.get("rows"));
  const keepPlace = () => remember({ direct: direct.checked, rows, turn: chosen });
  const list = h("section", { ariaLabel: "Turns" }), details = h("div"), layout = split(list, details);
  const choose = loader(details, async (_, id) => {
    layout.mark(id);
    return id && inFull(await get(`/turns/${id}`));
  });

  function row(turn) {
    const onclick = () => {
      layout.open();
      choose((chosen = turn.id));
      keepPlace();
    };
    return h("li", {}, h("button.row", { "data-id": turn.id, onclick }, bead(turn.person),
      h("span", {}, h("span.said", { dir: "auto" }, question(turn)), origin({ ...turn, speaker: turn.person }, h("span", {}, duration(turn.ms)))),
      h("span.tags", {}, tags(turn))));
  }

  const loadList = loader(list, async () => {
    const fetchFrom = (offset, limit) => get("/turns", { direct: direct.checked, offset, limit });
    const page = await rowsUpTo(rows, "turns", fetchFrom), onMore = (count) => ((rows = count), keepPlace());
    first = page.turns[0]?.id;
    if (page.total) return [h("p.quiet", { role: "status" }, counted(page.total, "turn")), paged(h("ul.rows"), page, (next) => next.turns.map(row), fetchFrom, onMore)];
    if (direct.checked) return empty("No replies yet", ["Ask Kith something in a group or on the ", h("a", { href: "#/chat" }, "Chat page"), ", and see here how it answered."]);
    return empty("No replies in groups yet", "Mention Kith in a group. Switch on Direct chats to see those, and your own from the Chat page.");
  });
  const load = () => loadList().then(() => choose(chosen ?? first));
  const afresh = () => {
    [chosen, rows] = [null, 0];
    keepPlace();
    load();
  };
  const [directLabel, direct] = toggle("Direct chats", afresh, given.has("direct"));
  fill(root, heading("Turns", "Why Kith said what it said.", directLabel), layout.element);
  if (chosen) layout.open();
  await load();
  if (chosen) layout.reveal();
}
