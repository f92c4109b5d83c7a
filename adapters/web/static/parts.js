// The parts that several pages share.
import { all } from "./api.js";
import { fill, h, link, name, when } from "./dom.js";

export const DYES = ["woad", "madder", "weld", "verdigris", "orchil", "moss"];
const TOAST_MS = 5000;
const TYPING_MS = 250;
const PAGE = 50, LONGEST_PAGE = 500, MOST_ROWS = 5000;

export const dye = (which) => `var(--${which})`;
export const tag = (text, colour = "slate") => h("span.tag", { "--dye": dye(colour) }, text);
export const heading = (title, lead, ...rest) => h("header.heading", {}, h("div", {}, h("h1", {}, title), h("p", {}, lead)), rest);
export const problem = (error) => h("p.problem", { role: "alert" }, error.message);

/** `way` is a command to run, or buttons to press. */
export function empty(title, cure, way) {
  const shown = Array.isArray(way) ? h("div.actions", {}, way) : way && h("code", {}, way);
  return h("div.empty", {}, h("i"), h("h2", {}, title), h("p", {}, cure), shown);
}

let toasting;
export function toast(text, { grave = false } = {}) {
  const element = document.getElementById("toast");
  element.textContent = text;
  element.classList.toggle("grave", grave);
  clearTimeout(toasting);
  toasting = setTimeout(() => (element.textContent = ""), grave ? 3 * TOAST_MS : TOAST_MS);
}

/** Gives a function that fills the element with what `build` makes. Only the latest call counts. */
export function loader(element, build) {
  let latest = 0;
  return async (...given) => {
    const turn = ++latest, current = () => turn === latest;
    element.ariaBusy = true;
    const content = await build(current, ...given).catch(problem);
    if (!current()) return;
    fill(element, content);
    element.ariaBusy = false;
  };
}

/** The rows of a paged list, with a button for the next page. `onMore` is told how many there then are. */
export function paged(list, first, rowsOf, fetchFrom, onMore) {
  const more = h("button.more", {}, "Show more");
  const add = (page) => {
    list.append(...rowsOf(page));
    more.hidden = page.next_offset === null;
    more.onclick = () => {
      more.disabled = true;
      fetchFrom(page.next_offset).then(add).then(() => onMore?.(list.children.length), (error) => toast(error.message)).finally(() => (more.disabled = false));
    };
  };
  add(first);
  return [list, more];
}

/** A list's first page, made long enough to hold the rows that were shown before. */
export async function rowsUpTo(count, key, fetchFrom) {
  const wanted = Math.min(Math.max(Math.floor(count) || 0, PAGE), MOST_ROWS), rows = [];
  for (let offset = 0; ; ) {
    const page = await fetchFrom(offset, Math.min(wanted - offset, LONGEST_PAGE));
    rows.push(...page[key]);
    offset = page.next_offset;
    if (offset === null || offset >= wanted) return { ...page, [key]: rows };
  }
}

/** Gives a handler that acts once the typing pauses. */
export function whenPaused(act) {
  let waiting;
  return () => {
    clearTimeout(waiting);
    waiting = setTimeout(act, TYPING_MS);
  };
}

export const searchBox = (label, onSearch, value = "") =>
  h("input.search", { type: "search", placeholder: label, ariaLabel: label, maxLength: 2000, value, oninput: whenPaused(onSearch) });

export function toggle(label, onchange, checked = false) {
  const box = h("input", { type: "checkbox", checked, onchange });
  return [h("label.toggle", {}, box, label), box];
}

export const option = (label, value) => h("option", { value }, label);

/** The groups that a page can be narrowed to. A bound token has its own already, and one alone is no choice. */
export async function groupsToChoose(session) {
  const groups = session.operator ? await all("/chats", "chats", { direct: false }) : [];
  return groups.length > 1 ? groups : [];
}

/** A person's bead keeps its colour on every page. */
export function bead(speaker) {
  const letters = [...speaker], sum = letters.reduce((total, letter) => total * 31 + letter.codePointAt(0) >>> 0, 7);
  const initial = letters.find((letter) => /[\p{L}\p{N}]/u.test(letter)) ?? "?";
  return h("span.bead", { ariaHidden: true, "--dye": dye(DYES[sum % DYES.length]) }, initial.toUpperCase());
}

export function origin({ speaker, chat, time, link: url }, ...rest) {
  const parts = [speaker && h("b", {}, name(speaker)), chat && h("span", {}, "in ", name(chat)), time && when(time)];
  return h("p.origin", {}, parts, url && link(url, "Open original"), rest);
}

/** A passage's line breaks are those of its file, and are not kept. */
export const said = ({ kind, text }) => h(kind === "passage" ? "p.said.passage" : "p.said", { dir: "auto" }, text);

/** Messages as beads on a cord. */
export function messages(list, isMarked = () => false) {
  const row = (message) =>
    h(isMarked(message) ? "li.marked" : "li", {}, bead(message.speaker), h("div", {}, origin(message), said(message)));
  return h("ol.cord", {}, list.map(row));
}

/** The cited ones first, each with the number that the reply gives it. */
export function sources(list) {
  const mark = (source) => (source.shown_as ? h("span.bead.numbered", { "--dye": dye("woad") }, source.shown_as) : bead(source.speaker ?? source.label));
  const row = (source) =>
    h("li", {}, mark(source), h("div", {},
      origin({ ...source, speaker: source.speaker ?? source.label }, source.cited && tag("cited", "verdigris")),
      source.text && said(source)));
  return h("ol.cord", {}, [...list].sort((a, b) => b.cited - a.cited || a.shown_as - b.shown_as).map(row));
}

/** Excerpts of conversations in order of time, as the model reads them. */
export function excerpts(list, numberOf = (message) => message.number) {
  const remarks = (message) => [
    message.cited && tag("cited", "verdigris"),
    Object.entries(message.reactions).map(([emoji, names]) => tag(`${emoji} ${names.join(", ")}`)),
    message.past.map((part) => tag(`no longer holds: ${part.text}`, "madder")),
  ];
  const excerpt = ({ chat, time, messages: lines }) => {
    const row = (message) => [
      message.after_gap && h("li.gap", { ariaLabel: "Messages left out" }, "…"),
      h(message.thread === lines[0].thread ? "li" : "li.threaded", {},
        h("small", {}, numberOf(message) && `[${numberOf(message)}]`),
        h("div", {},
          h("p.said", { dir: "auto" }, h("b", {}, name(message.speaker)), " ", message.text, " ", remarks(message)),
          message.notes.map((note) => h("p.quiet", { dir: "auto" }, note)))),
    ];
    return h("section.excerpt", {}, origin({ chat, time, link: lines[0].link }, lines[0].thread && tag("thread")), h("ol", {}, lines.map(row)));
  };
  return list.map(excerpt);
}

/** A bar in several colours. Each part is [label, amount, dye], and `whole` is the amount of a full bar. */
export function strand(parts, whole, spell) {
  const stretch = ([, amount, colour]) => amount > 0 && h("i", { "--dye": dye(colour), "--share": amount / whole });
  const key = ([label, amount, colour]) => h("li", { "--dye": dye(colour) }, `${label} `, h("b", {}, spell(amount)));
  return [h("div.strand", { ariaHidden: true }, parts.map(stretch)), h("ul.key", {}, parts.map(key))];
}

/** "As whom, in which chat". A bound token has no choice, and is only told. */
export async function viewpoint(session, onChange, { everywhere, anyone = "operator", start = {} }) {
  if (!session.operator) {
    const told = h("p.viewpoint", {}, session.person && ["As ", h("b", {}, name(session.person)), " "], session.chat && ["in ", h("b", {}, name(session.chat))]);
    return { element: told, value: () => ({}), groups: () => [], refresh: async () => false };
  }
  let chats, people;
  const person = h("select", { ariaLabel: "Person", onchange: () => onChange() }), chat = h("select", { ariaLabel: "Chat" });
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const select = (element, among, id) => (element.value = among.some((one) => one.id === id) ? id : "");
  const group = (label, direct) => {
    const some = chats.filter((one) => one.direct === direct);
    return some.length > 0 && h("optgroup", { label }, some.map((one) => option(one.name, one.id)));
  };
  async function listPeople(wanted) {
    const where = chat.value, found = await all("/people", "people", { chat: where });
    if (where !== chat.value || same([where, found], people)) return;
    const chosen = wanted ?? person.value;
    people = [where, found];
    fill(person, option(where ? anyone : "operator", ""), found.map((one) => option(one.name, one.id)));
    select(person, found, chosen);
  }
  /** Whether the chats have changed. */
  async function listChats(wanted) {
    const found = await all("/chats", "chats"), chosen = wanted ?? chat.value;
    if (same(found, chats)) return false;
    chats = found;
    fill(chat, option(everywhere, ""), group("Groups", false), group("Direct chats", true));
    select(chat, chats, chosen);
    return true;
  }
  async function refresh(wanted = {}) {
    const changed = await listChats(wanted.chat);
    await listPeople(wanted.as);
    return changed;
  }
  chat.onchange = () => listPeople().then(() => onChange(), (error) => toast(error.message));
  await refresh(start);
  const goTo = (id) => {
    chat.value = id;
    chat.onchange();
  };
  const element = h("p.viewpoint", {}, "As ", person, " in ", chat);
  return { element, value: () => ({ chat: chat.value, as: person.value }), groups: () => chats.filter((one) => !one.direct), goTo, refresh };
}

/** Asks before something is changed. `act` runs on confirmation, and the dialog stays open if it fails. */
export function confirm(title, content, action, act, { grave = false } = {}) {
  const failure = h("div"), button = h(grave ? "button.grave" : "button.main", {}, action);
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    await act().then(() => dialog.close(), (error) => fill(failure, problem(error)));
    button.disabled = false;
  };
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = h("form", { onsubmit }, h("h2", {}, title), content, failure, h("div.actions", {}, cancel, button));
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

/** A list beside the details of one of its rows. On a phone the details cover the list until they are closed. */
export function split(list, details) {
  // The rows are made anew after each change, so the reader's place is kept as a number.
  let place = 0;
  const rows = () => [...list.querySelectorAll(".row")], placed = () => rows().slice(0, place + 1).at(-1);
  const close = () => {
    element.classList.remove("open");
    placed()?.focus();
  };
  const back = h("button.back", { onclick: close }, "← Back to the list");
  const side = h("aside.panel", { ariaLabel: "Details", tabIndex: -1, onkeydown: ({ key }) => key === "Escape" && close() }, back, details);
  const element = h("div.split", {}, list, side);
  const mark = (id) => list.querySelectorAll(".row").forEach((row) => (row.ariaCurrent = row.dataset.id === String(id)));
  const open = () => {
    place = Math.max(rows().indexOf(document.activeElement), 0);
    element.classList.add("open");
    side.focus({ preventScroll: true });
    side.scrollTo(0, 0);
    if (!list.offsetParent) element.closest("main").scrollTo(0, 0);
  };
  const reveal = () => {
    place = Math.max(rows().findIndex((row) => row.ariaCurrent === "true"), 0);
    placed()?.scrollIntoView({ block: "center" });
  };
  return { element, mark, open, close, reveal, place: () => place, reset: () => (place = 0) };
}
