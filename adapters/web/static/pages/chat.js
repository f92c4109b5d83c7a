// Talking to Kith. The tab keeps the draft and the conversation's name. What was said is read from Kith again.
import { chat, get } from "../api.js";
import { counted, fill, h, name } from "../dom.js";
import { markdown } from "../markdown.js";
import { empty, heading, problem, sources, viewpoint } from "../parts.js";

const GROUPS_OFFERED = 6;
const SILENCE_MS = 8000, REFRESH_MS = 10_000;
// Asking again at once would end the same way.
const LASTING = ["no_model", "capped", "too_often", "files"];
const pages = new WeakMap();
const newName = () => `console-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

export async function show(root, { session, signal }) {
  if (!session.operator && !session.person) {
    return fill(root, heading("Chat", "Talk to Kith."), empty("This token can only read", "To talk, sign in with one that is bound to a person:", "kith token create --chat NAME --as NAME"));
  }
  // The page is kept, so that an answer goes on while another one is looked at.
  if (!pages.has(session)) pages.set(session, await build(session));
  const page = pages.get(session);
  fill(root, page.elements);
  const refresh = () => document.hidden || page.refreshChats().catch(() => {}), timer = setInterval(refresh, REFRESH_MS);
  addEventListener("focus", refresh, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  await Promise.all([refresh(), page.restore()]);
}

async function build(session) {
  const owner = JSON.stringify([session.operator, session.chat, session.person]), stored = JSON.parse(sessionStorage.getItem("chat"));
  const kept = stored?.owner === owner ? stored : { owner, conversation: newName(), draft: "" };
  const keep = (changes) => sessionStorage.setItem("chat", JSON.stringify(Object.assign(kept, changes)));
  const log = h("div.log", { role: "log", ariaLabel: "Conversation", tabIndex: 0 });
  const sendButton = h("button.main", {}, "Send"), stopButton = h("button", { type: "button", hidden: true, onclick: () => asking.abort() }, "Stop");
  let asking;

  function welcome() {
    const { chat: where, as: who } = view.value();
    const offer = (group) => h("button", { onclick: () => (view.goTo(group.id), input.focus()) }, name(group.name));
    fill(log, !where && !who && view.groups().length
      ? empty("Where do you want to ask?", "Kith tells each chat only what that chat could hear. Choose a group, or write below in a chat of your own.", view.groups().slice(0, GROUPS_OFFERED).map(offer))
      : empty("Ask about anything that was said", "What you write is remembered in the chosen chat, like any message. Neither it nor the answer is posted to a platform, but a command changes the real chat."));
  }

  function restart() {
    asking?.abort();
    keep({ conversation: newName(), view: view.value(), unanswered: "" });
    welcome();
  }

  async function restore() {
    if (asking) return log.scrollTo(0, log.scrollHeight);
    const { conversation } = kept;
    log.ariaBusy = true;
    const { exchanges, error } = kept.begun === conversation
      ? await get("/chat", { session: conversation, ...view.value() }).catch((error) => ({ error }))
      : { exchanges: [] };
    log.ariaBusy = false;
    if (asking || conversation !== kept.conversation) return;
    if (error) return fill(log, problem(error));
    // A question that never reached Kith goes back into the box.
    if (kept.unanswered && kept.unanswered !== exchanges.at(-1)?.question) input.value = [kept.unanswered, input.value].filter(Boolean).join("\n");
    keep({ draft: input.value, unanswered: "" });
    if (!exchanges.length) return welcome();
    fill(log, exchanges.map(({ question, answer }, at) => {
      const reply = h("div.reply"), again = at === exchanges.length - 1 && retry(question, reply);
      return [mine(question), fill(reply, answer ? answered(answer, again) : [h("p.quiet", {}, "No answer was kept."), again])];
    }));
    log.scrollTo(0, log.scrollHeight);
  }

  const mine = (text) => h("p.mine.said", { dir: "auto" }, text);
  const retry = (text, reply) => h("button.retry", { onclick: () => ask(text, reply, true) }, "Retry");

  function answered(answer, again) {
    const cited = answer.sources.filter((source) => source.cited).length;
    const summary = h("summary", {}, `${counted(cited, "source")} cited, of ${answer.sources.length} recalled`);
    return [
      markdown(answer.tree),
      answer.file && h("pre", {}, answer.file),
      answer.sources.length > 0 && h("details", {}, summary, sources(answer.sources)),
      answer.failure && !LASTING.includes(answer.failure) && again,
    ];
  }

  async function ask(text, reply, again) {
    const { signal } = (asking = new AbortController());
    let silence;
    const put = (...content) => {
      const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
      clearTimeout(silence);
      fill(reply, content);
      if (following) log.scrollTo(0, log.scrollHeight);
    };
    const progress = (content) => {
      put(content);
      silence = setTimeout(put, SILENCE_MS, content, h("p.quiet", { role: "status" }, "The model is taking long. You can wait, or stop and try again."));
    };
    for (const button of log.querySelectorAll(".retry")) button.remove();
    keep({ begun: kept.conversation, unanswered: text });
    [reply.ariaBusy, sendButton.hidden, stopButton.hidden] = [true, true, false];
    progress(null);
    try {
      const body = { text, session: kept.conversation, retry: again, ...view.value() };
      put(answered(await chat(body, (tree) => progress(markdown(tree)), signal), retry(text, reply)));
      keep({ unanswered: "" });
    } catch (error) {
      put(signal.aborted ? h("p.quiet", { role: "status" }, "Stopped.") : problem(error), retry(text, reply));
    }
    if (document.activeElement === stopButton) input.focus();
    [asking, reply.ariaBusy, sendButton.hidden, stopButton.hidden] = [null, false, false, true];
  }

  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim(), reply = h("div.reply");
    if (!text || asking) return;
    log.querySelector(".empty")?.remove();
    log.append(mine(text), reply);
    log.scrollTo(0, log.scrollHeight);
    keep({ draft: (input.value = "") });
    ask(text, reply, false);
  }

  const onkeydown = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit(event);
  const input = h("textarea", { rows: 1, ariaLabel: "Message", placeholder: `Ask ${session.name}`, value: kept.draft, onkeydown, oninput: () => keep({ draft: input.value }) });
  const view = await viewpoint(session, restart, { everywhere: "own chat", start: kept.view });
  const elements = [
    heading("Chat", "Talk to Kith, and see its sources.", h("button", { onclick: restart }, "New conversation")),
    log,
    h("form.composer", { onsubmit }, input, view.element, sendButton, stopButton),
  ];
  const refreshChats = async () => (await view.refresh()) && log.querySelector(".empty") && welcome();
  return { elements, restore, refreshChats };
}
