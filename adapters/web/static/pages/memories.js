// The facts, each with its history and its source, and the three things that can be done to one.
import { address, get, send } from "../api.js";
import { counted, day, fill, h, name } from "../dom.js";
import { bead, confirm, empty, groupsToChoose, heading, loader, messages, option, origin, paged, searchBox, split, tag, toast, toggle } from "../parts.js";

const KIND_DYES = { decision: "madder", commitment: "verdigris", note: "orchil" };

const tags = (fact) => [tag(fact.kind, KIND_DYES[fact.kind] ?? "weld"), fact.pinned && tag("pinned", "woad"), fact.valid_to && tag("no longer holds")];
const span = (fact) => (fact.valid_to ? `${day(fact.valid_from)} to ${day(fact.valid_to)}` : `Since ${day(fact.valid_from)}`);

export async function show(root, { session, given }) {
  let chosen = given.get("fact");
  const list = h("section", { ariaLabel: "Facts" }), details = h("div"), layout = split(list, details);
  const groups = await groupsToChoose(session);
  const heard = () => ({ chat: chat.value, direct: direct.checked });
  const wanted = () => ({ query: search.value, kind: kind.value, history: past.checked, ...heard() });

  function row(fact) {
    const onclick = () => {
      layout.open();
      choose(fact.id);
    };
    return h("li", {}, h(fact.valid_to ? "button.row.past" : "button.row", { "data-id": fact.id, onclick }, bead(fact.speaker),
      h("span", {}, h("span.said", { dir: "auto" }, fact.text), origin({ ...fact, time: fact.valid_from })), h("span.tags", {}, tags(fact))));
  }

  const loadList = loader(list, async (current) => {
    const query = wanted(), page = await get("/memory/facts", query);
    if (!current()) return null;
    const kinds = { ...(query.kind && { [query.kind]: 0 }), ...page.kinds };
    fill(kind, option("Every kind", ""), Object.entries(kinds).map(([one, count]) => option(`${one} (${count})`, one)));
    kind.value = query.kind;
    download.href = address("/memory/facts.csv", query);
    chosen ??= page.facts[0]?.id;
    if (page.total) {
      const rows = paged(h("ul.rows"), page, (next) => next.facts.map(row), (offset) => get("/memory/facts", { ...query, offset }));
      return [h("p.quiet", { role: "status" }, counted(page.total, "fact")), rows];
    }
    if (query.query || query.kind) return empty("No fact fits", "Try other words, or search the messages themselves in Recall.");
    return empty("No facts yet", "Kith notes decisions, promises and what people say about themselves. To start from a chat's history, import an export:", "kith import PATH");
  });

  const loadDetails = loader(details, async () => {
    if (!chosen) return null;
    const fact = await get(`/memory/facts/${encodeURIComponent(chosen)}`, heard());
    const step = (one) =>
      h(one.id === fact.id ? "li.marked" : "li", {}, h(one.valid_to ? "span.knot.past" : "span.knot"), h("div", {},
        h("p.origin", {}, h("b", {}, span(one)), h("span", {}, "said by ", name(one.speaker))),
        h("button.plain.said", { dir: "auto", onclick: () => choose(one.id) }, one.text)));
    return [
      h("p.tags", {}, tags(fact), fact.due && tag(`due ${day(fact.due)}`)),
      h("h2.said", { dir: "auto" }, fact.text),
      h("div.actions", {},
        (session.operator || session.person) && [
          h("button", { onclick: () => pin(fact) }, fact.pinned ? "Unpin" : "Pin"),
          !fact.valid_to && h("button", { onclick: () => correct(fact) }, "Correct"),
          h("button", { onclick: () => forget(fact) }, "Forget"),
        ],
        h("a", { href: `#/graph?node=fact:${fact.id}${direct.checked ? "&direct" : ""}` }, "Show in graph")),
      h("h3", {}, "History"), h("ol.cord", {}, fact.history.map(step)),
      h("h3", {}, "Source"), messages(fact.context, (message) => fact.sources.includes(message.id)),
      fact.messages.length > 1 && [h("h3", {}, "Said before"), messages(fact.messages.slice(0, -1))],
    ];
  });

  function choose(id) {
    chosen = id;
    layout.mark(id);
    return loadDetails();
  }

  async function refresh(id) {
    chosen = id;
    directLabel.hidden = !session.operator || Boolean(chat.value);
    await loadList();
    await choose(chosen);
  }

  // A fact is changed just as it is shown: what is said of it in a hidden direct chat stays as it is.
  const pathOf = (fact, action = "") => `/memory/facts/${fact.id}${action}?${new URLSearchParams(heard())}`;

  async function pin(fact) {
    try {
      await send(fact.pinned ? "DELETE" : "PUT", pathOf(fact, "/pin"));
      await refresh(fact.id);
      details.querySelector("button")?.focus();
      toast(fact.pinned ? "Unpinned." : "Pinned. It will not fade.");
    } catch (error) {
      toast(error.message);
    }
  }

  function correct(fact) {
    const text = h("textarea", { required: true, rows: 3, value: fact.text });
    const note = h("p.quiet", {}, "This becomes a note in ", name(session.chat ?? fact.chat), ". The old fact moves into the history, and its message stays as it was said.");
    confirm("Correct this fact", [h("label", {}, "What is true instead", text), note], "Save correction", async () => {
      const { facts } = await send("POST", pathOf(fact, "/correction"), { text: text.value });
      await refresh(facts[0]?.id);
      toast("Correction saved.");
    });
  }

  function forget(fact) {
    const warning = `It goes for good, with ${counted(fact.messages.length, "message")}, any other fact in there, and every reply made from them. Backups and the platform keep their own copies.`;
    confirm("Forget this fact?", [messages(fact.messages), h("p.quiet", {}, warning)], "Forget for good", async () => {
      await send("DELETE", pathOf(fact));
      layout.close();
      await refresh();
      toast("Forgotten.");
    }, { grave: true });
  }

  const afresh = () => refresh();
  const search = searchBox("Find a fact", afresh), kind = h("select", { ariaLabel: "Kind", onchange: afresh });
  const chat = h("select", { ariaLabel: "Group", hidden: !groups.length, onchange: afresh }, option("Every group", ""), groups.map((one) => option(one.name, one.id)));
  const [pastLabel, past] = toggle("Past facts", afresh), [directLabel, direct] = toggle("Direct chats", afresh);
  const download = h("a.button", {}, "Export CSV");
  direct.checked = given.has("direct");
  fill(root,
    heading("Memories", "What Kith holds to be true, and who said so.", download),
    h("div.tools", {}, search, chat, kind, pastLabel, directLabel),
    layout.element);
  if (chosen) layout.open();
  await refresh(chosen);
}
