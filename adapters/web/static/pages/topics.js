// The record: each topic with what stands now and how it got there, and its decisions, tasks and questions.
import { address, get, send } from "../api.js";
import { counted, day, fill, h, name } from "../dom.js";
import { bead, confirm, empty, groupsToChoose, heading, loader, messages, option, origin, paged, searchBox, split, tag, toast, toggle } from "../parts.js";

const KIND_DYES = { decision: "madder", task: "verdigris", item: "verdigris", question: "orchil", personal: "woad" };
const VIEWS = { "": "Topics", decision: "Decisions", task: "Tasks", question: "Questions", item: "Lists" };
const CLOSING = { task: "Mark done", item: "Take off", question: "Mark answered" };
const MERGE_CHOICES = 8;

const isCurrent = (entry) => entry.status === "current";
const source = (entry) => entry.sources.at(-1);
const dayOf = (date) => day(`${date}T12:00`);

function tags(entry) {
  const overdue = entry.date && new Date(`${entry.date}T23:59`) < new Date();
  const due = entry.kind === "task" && entry.date && isCurrent(entry) && tag(`${overdue ? "overdue" : "due"} ${dayOf(entry.date)}`, overdue ? "madder" : "slate");
  return [tag(entry.kind === "item" ? entry.subject || "item" : entry.kind, KIND_DYES[entry.kind] ?? "weld"), due,
    !isCurrent(entry) && tag(entry.status), entry.awaits_consent && tag("not yet accepted"), entry.by_hand && tag("by hand")];
}

export async function show(root, { session, given }) {
  let chosen = given.get("entry");
  const list = h("section", { ariaLabel: "Record" }), details = h("div"), layout = split(list, details);
  const groups = await groupsToChoose(session), mayChange = session.operator || session.person;
  const heard = () => ({ chat: chat.value, direct: direct.checked });

  function row(id, entry, title, ...rest) {
    const onclick = () => {
      layout.open();
      choose(id);
    };
    return h("li", {}, h(isCurrent(entry) ? "button.row" : "button.row.past", { "data-id": id, onclick }, bead(source(entry).speaker),
      h("span", {}, title && h("b.title", { dir: "auto" }, title), h("span.said", { dir: "auto" }, entry.text), origin({ ...source(entry), link: null })),
      h("span.tags", {}, rest)));
  }

  function topicRow({ id, title, entries }) {
    const latest = entries.findLast(isCurrent) ?? entries.at(-1), changed = entries.some((entry) => entry.status === "replaced");
    const named = entries.some((entry) => entry.subject);
    return row(id, latest, named && title, entries.length > 1 ? tag(counted(entries.length, "entry", "entries")) : tags(latest), changed && tag("changed", "madder"));
  }

  const loadList = loader(list, async (current) => {
    const [path, key] = view.value ? ["/record/entries", "entries"] : ["/record/topics", "topics"];
    const query = { query: search.value, ...heard(), ...(view.value && { kind: view.value, history: past.checked }) };
    const page = await get(path, query);
    if (!current()) return null;
    download.href = address("/record/export.md", heard());
    chosen ??= page[key][0]?.id;
    const rowsOf = (next) => next[key].map((one) => (view.value ? row(one.id, one, null, tags(one)) : topicRow(one)));
    if (page[key].length) return paged(h("ul.rows"), page, rowsOf, (offset) => get(path, { ...query, offset }));
    if (query.query || view.value) return empty("Nothing fits", "Try other words, or search the messages themselves in Recall.");
    return empty("No record yet", "A model can note what each chat decided and who owes what. An owner says “record on” there. To see what reading the history would cost:", "kith record build --estimate");
  });

  const loadDetails = loader(details, async () => {
    if (!chosen) return null;
    const topic = await get(`/record/topics/${encodeURIComponent(chosen)}`, heard());
    const now = topic.entries.filter(isCurrent).reverse();
    const button = (label, onclick) => h("button.plain", { onclick }, label);
    const step = (entry) =>
      h("li", { "data-entry": entry.id }, h(isCurrent(entry) ? "span.knot" : "span.knot.past"), h("div", {},
        h("p.origin", {}, h("b", {}, day(entry.time)), h("span", {}, "in ", name(entry.chat)), h("span", {}, `r${entry.id}`), tags(entry)),
        h(isCurrent(entry) ? "p.said" : "p.said.closed", { dir: "auto" }, entry.text),
        h("details", { open: topic.entries.length === 1 },
          h("summary", {}, `${counted(entry.sources.length, "message")} by `, name([...new Set(entry.sources.map((one) => one.speaker))].join(", "))),
          messages(entry.sources)),
        mayChange && h("p.changes", {},
          isCurrent(entry) && entry.kind !== "item" && button("Correct", () => correct(entry)),
          isCurrent(entry) ? button(CLOSING[entry.kind] ?? "Close", () => change(entry, "close", "Closed.")) : button("Reopen", () => change(entry, "reopen", "Reopened.")),
          entry.id !== topic.id && button("Split off", () => change(entry, "split", "It is now a topic of its own.")))));
    return [
      h("h2.said", { dir: "auto" }, topic.title),
      topic.entries.length > 1 && [h("h3", {}, "Where it stands"),
        now.length ? h("ul.standing", {}, now.map((entry) => h("li.said", { dir: "auto" }, entry.text))) : h("p.quiet", {}, "Nothing of it is open or in force."),
        h("h3", {}, "How it got there")],
      h("ol.cord.timeline", {}, topic.entries.map(step)),
      topic.partial && h("p.quiet", {}, "The topic has more entries than these."),
      mayChange && h("div.actions", {}, h("button", { onclick: () => merge(topic) }, "Merge with…")),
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
    pastLabel.hidden = !view.value;
    await loadList();
    await choose(chosen);
  }

  async function apply(entry, body, told) {
    const changed = await send("POST", `/record/entries/${entry.id}/changes?${new URLSearchParams(heard())}`, body);
    await refresh(view.value ? changed.id : changed.topic);
    details.querySelector(`[data-entry="${changed.id}"] button`)?.focus();
    toast(told);
  }

  const change = (entry, action, told) => apply(entry, { action }, told).catch((error) => toast(error.message));

  function correct(entry) {
    const text = h("textarea", { required: true, rows: 3, maxLength: 300, value: entry.text });
    const note = h("p.quiet", {}, "Your words take the entry's place, and stay when the record is built again. The messages stay as they were said.");
    confirm("Correct this entry", [h("label", {}, "What is true instead", text), note], "Save correction", () => apply(entry, { action: "correct", text: text.value }, "Correction saved."));
  }

  function merge(topic) {
    const choices = h("div.choices"), words = searchBox("Find the other topic", () => load());
    const choice = (other) => h("label.toggle", {}, h("input", { type: "radio", name: "other", required: true, value: other.id }),
      h("span.said", { dir: "auto" }, other.entries.at(-1).text));
    const find = async (query) => (await get("/record/topics", { query, limit: MERGE_CHOICES, ...heard() })).topics.filter((other) => other.id !== topic.id);
    const load = loader(choices, async () => {
      let others = await find(words.value || topic.title);
      if (!others.length && !words.value) others = await find("");
      return others.length ? others.map(choice) : h("p.quiet", {}, "No other topic fits those words.");
    });
    confirm("Merge with another topic", [words, choices], "Merge", async () => {
      const other = choices.querySelector(":checked");
      if (!other) throw new Error("Choose a topic to merge with.");
      await apply(topic, { action: "merge", other: Number(other.value) }, "Merged.");
    });
    load();
  }

  function afresh() {
    layout.element.classList.remove("open");
    return refresh();
  }

  const search = searchBox("Find a topic", afresh);
  const view = h("select", { ariaLabel: "Show", onchange: afresh }, Object.entries(VIEWS).map(([value, label]) => option(label, value)));
  const chat = h("select", { ariaLabel: "Group", hidden: !groups.length, onchange: afresh }, option("Every group", ""), groups.map((one) => option(one.name, one.id)));
  const [pastLabel, past] = toggle("Closed ones", afresh), [directLabel, direct] = toggle("Direct chats", afresh);
  const download = h("a.button", {}, "Export");
  direct.checked = given.has("direct");
  fill(root,
    heading("Topics", "What was decided, who owes what, and what is still open.", download),
    h("div.tools", {}, search, view, chat, pastLabel, directLabel),
    layout.element);
  if (chosen) layout.open();
  await refresh(chosen);
}
