// The facts, each with its history and its source, and what can be done to one.
import { address, get, send } from "../api.js";
import { counted, day, fill, h, name } from "../dom.js";
import { bead, confirm, empty, groupsToChoose, heading, loader, messages, option, origin, paged, rowsUpTo, searchBox, split, tag, toast, toggle, whenPaused } from "../parts.js";

const KIND_DYES = { decision: "madder", commitment: "verdigris", note: "orchil" };
const WHOLE_VIEW = { chat: "", direct: true };

const tags = (fact) => [tag(fact.kind, KIND_DYES[fact.kind] ?? "weld"), fact.pinned && tag("pinned", "woad"), fact.valid_to && tag("no longer holds")];
const span = (fact) => (fact.valid_to ? `${day(fact.valid_from)} to ${day(fact.valid_to)}` : `Since ${day(fact.valid_from)}`);
const names = (list) => list.map((one, at) => [at > 0 && ", ", h("b", {}, name(one))]);
const factList = (facts) => h("ul.facts", {}, facts.map((fact) => h("li", {}, h("span.said", { dir: "auto" }, fact.text), " ", tags(fact))));

export async function show(root, { session, given, remember }) {
  let chosen = given.get("fact"), picked = Boolean(chosen), rows = Number(given.get("rows"));
  const list = h("section", { ariaLabel: "Facts" }), details = h("div"), layout = split(list, details), total = h("p.quiet", { role: "status" });
  const groups = await groupsToChoose(session);
  const heard = () => ({ chat: chat.value, direct: direct.checked });
  const wanted = () => ({ query: search.value, kind: kind.value, history: past.checked, ...heard() });
  const keepPlace = () => remember({ ...wanted(), rows, fact: picked && chosen });

  function row(fact) {
    const onclick = () => {
      layout.open();
      pick(fact.id);
    };
    return h("li", {}, h(fact.valid_to ? "button.row.past" : "button.row", { "data-id": fact.id, onclick }, bead(fact.speaker),
      h("span", {}, h("span.said", { dir: "auto" }, fact.text), origin({ ...fact, time: fact.valid_from })), h("span.tags", {}, tags(fact))));
  }

  const loadList = loader(list, async (current) => {
    const query = wanted(), fetchFrom = (offset, limit) => get("/memory/facts", { ...query, count: false, offset, limit });
    const page = await rowsUpTo(rows, "facts", fetchFrom);
    if (!current()) return null;
    download.href = address("/memory/facts.csv", query);
    chosen ??= page.facts[Math.min(layout.place(), page.facts.length - 1)]?.id;
    const onMore = (count) => {
      rows = count;
      keepPlace();
    };
    if (page.facts.length) return [total, paged(h("ul.rows"), page, (next) => next.facts.map(row), fetchFrom, onMore)];
    if (query.query || query.kind) return empty("No fact fits", "Try other words, or search the messages themselves in Recall.");
    return empty("No facts yet", "Kith notes decisions, promises and what people say about themselves. To start from a chat's history, import an export:", "kith import PATH");
  });

  // Counting takes longer than listing, so it comes after.
  const loadCounts = loader(total, async (current) => {
    const page = await get("/memory/facts", { ...wanted(), limit: 1 });
    if (current()) offerKinds(kind.value, page.kinds);
    return counted(page.total, "fact");
  });

  function offerKinds(value, counts) {
    const kinds = Object.entries({ ...(value && { [value]: 0 }), ...counts });
    fill(kind, option("Every kind", ""), kinds.map(([one, count]) => option(counts ? `${one} (${count})` : one, one)));
    kind.value = value;
  }

  const loadDetails = loader(details, async () => {
    if (!chosen) return null;
    const fact = await get(`/memory/facts/${encodeURIComponent(chosen)}`, heard());
    const step = (one) =>
      h(one.id === fact.id ? "li.marked" : "li", {}, h(one.valid_to ? "span.knot.past" : "span.knot"), h("div", {},
        h("p.origin", {}, h("b", {}, span(one)), h("span", {}, "said by ", name(one.speaker))),
        h("button.plain.said", { dir: "auto", onclick: () => pick(one.id) }, one.text)));
    const actions = { pin: [fact.pinned ? "Unpin" : "Pin", pin], correct: ["Correct", correct], undo: ["Undo correction", undo], forget: ["Forget", forget] };
    const button = ([label, act]) => h("button", { onclick: () => act(fact).catch((error) => toast(error.message)) }, label);
    return [
      h("p.tags", {}, tags(fact), fact.due && tag(`due ${day(fact.due)}`)),
      h("h2.said", { dir: "auto" }, fact.text),
      h("div.actions", {},
        fact.allowed.map((action) => button(actions[action])),
        h("a", { href: `#/graph?node=fact:${fact.id}${direct.checked ? "&direct" : ""}` }, "Show in graph")),
      h("h3", {}, "History"), h("ol.cord", {}, fact.history.map(step)),
      h("h3", {}, "Source"), messages(fact.context, (message) => fact.sources.includes(message.id)),
      fact.messages.length > 1 && [h("h3", {}, "Said before"), messages(fact.messages.slice(0, -1))],
    ];
  });

  function choose(id) {
    chosen = id;
    layout.mark(id);
    keepPlace();
    return loadDetails();
  }

  function pick(id) {
    picked = true;
    return choose(id);
  }

  async function refresh(id) {
    chosen = id;
    directLabel.hidden = !session.operator || Boolean(chat.value);
    await loadList();
    await choose(chosen);
    loadCounts();
  }

  // A fact is changed just as it is shown: what is said of it in a hidden direct chat stays as it is.
  const pathOf = (fact, action = "", view = heard()) => `/memory/facts/${fact.id}${action}?${new URLSearchParams(view)}`;

  async function changed(id, told) {
    picked = true;
    await refresh(id);
    details.querySelector("button")?.focus({ preventScroll: true });
    toast(told);
  }

  async function pin(fact) {
    await send(fact.pinned ? "DELETE" : "PUT", pathOf(fact, "/pin"));
    await changed(fact.id, fact.pinned ? "Unpinned." : "Pinned. It will not fade.");
  }

  async function correct(fact) {
    const preview = h("div.preview", { role: "status" });
    const loadPreview = loader(preview, async () => {
      if (!text.value.trim()) return null;
      const { facts, chats } = await send("POST", pathOf(fact, "/correction/preview"), { text: text.value });
      const subjects = [...new Set(facts.map((one) => one.subject).filter(Boolean))];
      return [h("h3", {}, "Kith will hold"), factList(facts), h("p.quiet", {}, subjects.length ? ["About ", names(subjects), ", in "] : "In ", names(chats), ".")];
    });
    const text = h("textarea", { required: true, rows: 3, value: fact.text, oninput: whenPaused(loadPreview) });
    const note = h("p.quiet", {}, "The old fact moves into the history, and its message stays as it was said. You can undo this.");
    confirm("Correct this fact", [h("label", {}, "What is true instead", text), preview, note], "Save correction", async () => {
      const { facts } = await send("POST", pathOf(fact, "/correction"), { text: text.value });
      await changed(facts[0]?.id, "Correction saved.");
    });
    await loadPreview();
  }

  async function undo(fact) {
    const { facts } = await send("DELETE", pathOf(fact, "/correction", session.operator ? WHOLE_VIEW : heard()));
    // The fact has another id in a view that leaves out its first message.
    const restored = await get(`/memory/facts/${facts[0]?.id}`, heard()).catch(() => null);
    await changed(restored?.id, "The correction is undone.");
  }

  async function forget(fact) {
    const consequences = (view) => get(`/memory/facts/${fact.id}/consequences`, view);
    const here = await consequences(heard()), effects = h("div.effects");
    const view = () => (everywhere.checked ? WHOLE_VIEW : heard());
    const loadEffects = loader(effects, async () => {
      const { messages: going, also, stays_in: staying } = everywhere.checked ? await consequences(WHOLE_VIEW) : here;
      return [
        messages(going),
        also.length > 0 && h("div", {}, h("h3", {}, "These go too, since they are in the same message"), factList(also)),
        staying.length > 0 && h("p", {}, "It stays in ", names(staying.map((one) => one.name)), ", which this view leaves out."),
        h("p.quiet", {}, `It goes for good, with ${counted(going.length, "message")} and all that Kith made from ${going.length > 1 ? "them" : "it"}. Backups and the platform keep their own copies.`),
      ];
    });
    const [everywhereLabel, everywhere] = toggle("Forget it in every chat", loadEffects);
    await loadEffects();
    confirm("Forget this fact?", [effects, here.stays_in.length > 0 && everywhereLabel], "Forget for good", async () => {
      const { also, stays_in: staying } = await send("DELETE", pathOf(fact, "", view()));
      picked = false;
      await refresh();
      requestAnimationFrame(layout.close);
      toast(`Forgotten${also.length ? `, with ${counted(also.length, "other fact")}` : ""}.${staying.length ? ` It stays in ${counted(staying.length, "other chat")}.` : ""}`);
    }, { grave: true });
  }

  function afresh() {
    [rows, picked] = [0, false];
    layout.reset();
    refresh();
  }

  const search = searchBox("Find a fact", afresh, given.get("query") ?? ""), kind = h("select", { ariaLabel: "Kind", onchange: afresh });
  const chat = h("select", { ariaLabel: "Group", hidden: !groups.length, onchange: afresh }, option("Every group", ""), groups.map((one) => option(one.name, one.id)));
  const [pastLabel, past] = toggle("Past facts", afresh, given.has("history")), [directLabel, direct] = toggle("Direct chats", afresh, given.has("direct"));
  const download = h("a.button", {}, "Export CSV");
  chat.value = groups.find((one) => one.id === given.get("chat"))?.id ?? "";
  offerKinds(given.get("kind") ?? "");
  fill(root,
    heading("Memories", "What Kith holds to be true, and who said so.", download),
    h("div.tools", {}, search, chat, kind, pastLabel, directLabel),
    layout.element);
  if (chosen) layout.open();
  await refresh(chosen);
  if (picked) layout.reveal();
}
