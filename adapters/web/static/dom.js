// Building the page. Text only ever becomes a text node, and the content security policy forbids any other way.

/** An element. Props are set as properties, but for names with a hyphen, which are attributes or CSS variables. */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(props)) {
    if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

/** Replaces the children. Lists are flattened, and whatever is false, null or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** A name cannot change the direction of the text around it. */
export const name = (text) => h("bdi", {}, text);

/** Just the label, unless the address is on the web. */
export function link(url, ...label) {
  if (!/^https?:\/\//i.test(url ?? "")) return h("span", {}, label);
  return h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

export function day(iso) {
  const date = new Date(iso), year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

export function when(iso) {
  const clock = new Date(iso).toLocaleTimeString(undefined, { timeStyle: "short" });
  return h("time", { dateTime: iso }, `${day(iso)}, ${clock}`);
}

export const number = (value) => value.toLocaleString();
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
export const money = (cost) => (cost === null ? "price unknown" : `$${cost.toFixed(cost && cost < 0.1 ? 4 : 2)}`);
export const words = (key) => key.replaceAll("_", " ");
