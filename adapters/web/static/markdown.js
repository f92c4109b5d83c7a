// Draws the tree that the server makes of Kith's Markdown. Only these tags become elements.
import { h, link } from "./dom.js";

const TAGS = new Set("p ul ol li blockquote pre code strong em s br hr thead tbody tr th td".split(" "));

function draw(node) {
  if (typeof node === "string") return node;
  const [tag, { href, start }, tree] = node, children = tree.map(draw);
  if (tag === "a") return link(href, children);
  if (tag === "table") return h("div.scrolls", {}, h("table", {}, children));
  if (/^h\d$/.test(tag)) return h("p", { dir: "auto" }, h("strong", {}, children));
  if (!TAGS.has(tag)) return children;
  return h(tag, tag === "ol" ? { start: start ?? 1 } : tag === "p" ? { dir: "auto" } : {}, children);
}

export const markdown = (tree) => h("div.prose", {}, tree.map(draw));
