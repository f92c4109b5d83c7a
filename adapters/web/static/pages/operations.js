// Platforms, queues, documents, schedules and spending.
import { all, get, send } from "../api.js";
import { counted, day, fill, h, link, money, name, number, when } from "../dom.js";
import { confirm, heading, loader, option, paged, strand, tag, toast } from "../parts.js";

const STATE_DYES = { completed: "verdigris", processing: "woad", pending: "weld", failed: "madder", skipped: "slate" };
const QUEUES = { inbox: "Messages in", outbox: "Replies out" };
const MEASURES = {
  Tokens: { of: (spent) => spent.input_tokens + spent.output_tokens, spell: number },
  Cost: { of: (spent) => spent.known_cost, spell: money },
  Calls: { of: (spent) => spent.calls, spell: number },
};
const KINDS = { digest: "Digest", reminder: "Reminder", routine: "Routine" };
const TROUBLE = ["missed", "skipped", "failed"];
const REFRESH_MS = 10_000;

const line = (label, ...value) => h("li", {}, h("span", {}, label), h("span", {}, value));
const hint = (text, command) => h("p.quiet", {}, text, command && [" ", h("code", {}, command)]);
const dayOf = (spent) => day(`${spent.name}T12:00`);

function retry(path, reload, told) {
  const onclick = async () => {
    button.disabled = true;
    await send("POST", `${path}/retry`).then((answer) => toast(told(answer)), (error) => toast(error.message));
    await reload();
  };
  const button = h("button.plain", { onclick }, "Retry");
  return button;
}

/** The least round number that is no smaller. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 4, 6, 8, 10].find((step) => step * power >= value) * power;
}

function chart(days, { of, spell }) {
  const top = roundUp(Math.max(...days.map(of)) || 2);
  const column = (spent) => {
    const told = `${dayOf(spent)}: ${spell(of(spent))}`;
    return h("li", { ariaLabel: told, "data-told": told, "--share": of(spent) / top }, h("i"));
  };
  return h("figure.chart", {},
    h("div.scale", { ariaHidden: true }, [top, top / 2, 0].map((level) => h("span", {}, spell(level)))),
    h("ol", { ariaLabel: "Usage by day" }, days.map(column)),
    h("div.days", { ariaHidden: true }, [0, days.length >> 1, days.length - 1].map((at) => h("span", {}, dayOf(days[at])))));
}

async function usage(measure, days) {
  const [daily, chats, models] = await Promise.all(["day", "chat", "model"].map((by) => all("/usage", "usage", { by, days })));
  if (!models.length) return hint("No model has been called in this time. Once one is, its tokens and cost are charted here.");
  const total = ({ of, spell }) => spell(daily.reduce((sum, spent) => sum + of(spent), 0));
  const largest = (title, rows) =>
    h("div", {}, h("h3", {}, title), h("ul.lines", {},
      rows.sort((a, b) => measure.of(b) - measure.of(a)).slice(0, 5).map((spent) => line(name(spent.name), measure.spell(measure.of(spent))))));
  return [
    h("dl.figures", {}, Object.entries(MEASURES).map(([label, one]) => h("div", {}, h("dt", {}, label), h("dd", {}, total(one))))),
    models.some((spent) => spent.cost === null) && hint("The cost leaves out models without a price. Give them one under", "usage.prices"),
    chart(daily, measure),
    h("div.pair", {}, largest("By chat", chats), largest("By model", models)),
  ];
}

function platforms(status) {
  const row = (platform) => line([platform.name, platform.cause && h("small", {}, platform.cause)], platform.connected ? tag("connected", "verdigris") : tag("down", "madder"));
  return [
    !status.platforms.length && hint("This process holds no platform. To connect Telegram, Discord or Slack:", "kith init && kith run"),
    h("ul.lines", {}, status.platforms.map(row), line("Models", status.models.join(", ") || "none"), line("Embeddings", status.embedder ?? "none"), line("Messages stored", number(status.messages))),
  ];
}

function queues(status) {
  const failure = ({ platform, time, cause }) => line(h("small", {}, `${platform}: ${cause}`), h("small", {}, when(time)));
  const row = ([key, queue]) => [
    line(QUEUES[key], tag(`${number(queue.waiting)} waiting`, queue.waiting ? "weld" : "slate"), " ", tag(`${number(queue.failed)} failed`, queue.failed ? "madder" : "slate")),
    queue.failures.map(failure),
  ];
  return h("ul.lines", {}, Object.entries(status.queues).map(row));
}

async function schedules(reload) {
  const found = await all("/schedules", "schedules");
  if (!found.length) return hint("Nothing is scheduled. In a chat, say", "digest daily 9:00");
  const troubled = (one) => TROUBLE.includes(one.outcome);
  const lastRun = (one) => one.last && h("small", {}, "Last run: ", when(one.last), " ", tag(one.outcome === "writing" ? "under way" : one.outcome, troubled(one) ? "madder" : "slate"), one.cause && ` ${one.cause}`);
  const row = (one) => line([`${KINDS[one.kind]} in `, name(one.chat), h("small", {}, one.when ? `${one.when} (${one.timezone})` : "once"), lastRun(one)],
    h("small", {}, "Next: ", when(one.next)), one.can_retry && retry(`/schedules/${one.id}`, reload, () => "It runs as soon as its platform is connected."));
  return h("ul.lines", {}, found.sort((a, b) => troubled(b) - troubled(a)).map(row));
}

async function documents(reload) {
  const fetchFrom = (offset) => get("/documents", { offset, limit: 10, failed_first: true });
  const [counts, page] = await Promise.all([get("/crawl/status"), fetchFrom(0)]);
  if (!page.total) return hint("No documents yet. Say “learn” with a link or a file in a chat, or run", "kith ingest PATH --chat NAME");
  const remove = (one) =>
    confirm("Remove this document?", h("p", {}, name(one.title), " goes for good, with every reply that was made from it."), "Remove", async () => {
      await send("DELETE", `/documents/${one.id}`);
      await reload();
      toast("Removed.");
    }, { grave: true });
  const row = (one) =>
    line(
      [link(one.link, name(one.title)), h("small", {}, one.reason ?? [counted(one.chunks, "passage"), one.chat && [" in ", name(one.chat)]]),
        one.state === "failed" && !one.can_retry && h("small", {}, "To read it again, run ", h("code", {}, "kith ingest retry"))],
      tag(one.state, STATE_DYES[one.state]), " ",
      one.can_retry && [retry(`/documents/${one.id}`, reload, ({ state }) => (state === "failed" ? "It failed again." : "It is being tried again.")), " "],
      h("button.plain", { onclick: () => remove(one) }, "Remove"));
  const states = Object.entries(STATE_DYES).map(([state, colour]) => [state, counts[state], colour]);
  return [strand(states, page.total, number), paged(h("ul.lines"), page, (next) => next.documents.map(row), fetchFrom)];
}

export async function show(root, { signal }) {
  let status;
  const card = (title, build, ...controls) => {
    const body = h("div"), element = h("section.card", { ariaLabel: title }, h("header", {}, h("h2", {}, title), controls), body);
    return { element, load: loader(body, build) };
  };
  const measure = h("select", { ariaLabel: "Measure" }, Object.keys(MEASURES).map((label) => option(label, label)));
  const days = h("select", { ariaLabel: "Time" }, [30, 7, 90].map((count) => option(`Last ${count} days`, count)));
  const spending = card("Usage", () => usage(MEASURES[measure.value], days.value), measure, days);
  const live = [card("Platforms", async () => platforms(await status)), card("Queues", async () => queues(await status))];
  const library = card("Documents", () => documents(library.load)), planned = card("Schedules", () => schedules(planned.load));
  const refresh = () => {
    status = get("/status");
    return Promise.all(live.map((one) => one.load()));
  };
  measure.onchange = days.onchange = spending.load;
  fill(root, heading("Operations", "How Kith is doing, and what it costs."), h("div.cards", {}, [spending, ...live, library, planned].map((one) => one.element)));
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : document.hidden || refresh()), REFRESH_MS);
  await Promise.all([refresh(), spending.load(), library.load(), planned.load()]);
}
