// Talking to Kith. The conversation is kept while the console stays open.
import { chat } from "../api.js";
import { counted, fill, h, name } from "../dom.js";
import { markdown } from "../markdown.js";
import { empty, heading, problem, sources, viewpoint } from "../parts.js";

const GROUPS_OFFERED = 6;
const logs = new WeakMap();
const newName = () => `console-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

function answered(answer) {
  const cited = answer.sources.filter((source) => source.cited).length;
  const summary = h("summary", {}, `${counted(cited, "source")} cited, of ${answer.sources.length} recalled`);
  return [markdown(answer.text), answer.file && h("pre", {}, answer.file), answer.sources.length > 0 && h("details", {}, summary, sources(answer.sources))];
}

export async function show(root, { session }) {
  if (!session.operator && !session.person) {
    return fill(root, heading("Chat", "Talk to Kith."), empty("This token can only read", "To talk, sign in with one that is bound to a person:", "kith token create --chat NAME --as NAME"));
  }
  if (!logs.has(session)) logs.set(session, await build(session));
  fill(root, logs.get(session));
  root.querySelector(".log").scrollTo(0, 1e9);
}

async function build(session) {
  let conversation;
  const log = h("div.log", { role: "log", ariaLabel: "Conversation", tabIndex: 0 }), button = h("button.main", {}, "Send");
  const restart = () => {
    conversation = newName();
    const { chat: where, as: who } = view.value();
    const offer = (group) => h("button", { onclick: () => (view.goTo(group.id), input.focus()) }, name(group.name));
    fill(log, !where && !who && view.groups.length
      ? empty("Where do you want to ask?", "Kith tells each chat only what that chat could hear. Choose a group, or write below in a chat of your own.", view.groups.slice(0, GROUPS_OFFERED).map(offer))
      : empty("Ask about anything that was said", "What you write is remembered in the chosen chat, like any message. Nothing is posted to a platform."));
  };

  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim(), reply = h("div.reply", { ariaBusy: true });
    if (!text || button.disabled) return;
    const put = (content) => {
      const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
      fill(reply, content);
      if (following) log.scrollTo(0, log.scrollHeight);
    };
    log.querySelector(".empty")?.remove();
    log.append(h("p.mine.said", { dir: "auto" }, text), reply);
    log.scrollTo(0, log.scrollHeight);
    [input.value, button.disabled] = ["", true];
    try {
      put(answered(await chat({ text, session: conversation, ...view.value() }, (draft) => put(markdown(draft)))));
    } catch (error) {
      put(problem(error));
      input.value ||= text;
    }
    [reply.ariaBusy, button.disabled] = [false, false];
  }

  const onkeydown = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit(event);
  const input = h("textarea", { rows: 1, ariaLabel: "Message", placeholder: `Ask ${session.name}`, onkeydown });
  const view = await viewpoint(session, restart, { everywhere: "own chat" });
  restart();
  return [
    heading("Chat", "Talk to Kith, and see its sources.", h("button", { onclick: restart }, "New conversation")),
    log,
    h("form.composer", { onsubmit }, input, view.element, button),
  ];
}
