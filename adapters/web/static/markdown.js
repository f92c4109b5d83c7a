// The Markdown that Kith writes, as elements. HTML in it stays text, and an image is only ever a link.
import { h, link } from "./dom.js";

const LABEL = String.raw`(?:\\.|[^\\\[\]\n]|\[\d{1,3}\]){1,500}`;
const INLINE = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
    String.raw`\x60(?<code>[^\x60\n]+)\x60`,
    String.raw`!?\[(?<label>${LABEL})\]\((?<url>[^\s()]{1,2000})\)`,
    String.raw`\*\*(?<strong>(?:\\.|[^\\\n]){1,1000}?)\*\*`,
    String.raw`~~(?<del>(?:\\.|[^\\\n]){1,1000}?)~~`,
    String.raw`(?<!\w)(?<mark>[*_])(?=\S)(?<em>(?:\\.|[^\\\n*_]){1,500})\k<mark>(?!\w)`,
  ].join("|"),
  "g",
);
const ITEM = /^\s*(?:[-*+]|(\d{1,9})[.)])\s+/;
const FENCE = /^\s*```/;

function inline(text) {
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(INLINE)) {
    const { escaped, code, label, url, ...styles } = found.groups;
    const style = ["strong", "del", "em"].find((tag) => styles[tag]);
    parts.push(text.slice(end, found.index));
    if (style) parts.push(h(style, {}, inline(styles[style])));
    else parts.push(escaped ?? (code ? h("code", {}, code) : link(url, inline(label))));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}

function table(lines) {
  const rows = lines.filter((line) => !/^[\s|:-]+$/.test(line)).map((line) => line.trim().replace(/^\||\|$/g, "").split(/(?<!\\)\|/));
  const row = (cells, at) => h("tr", {}, cells.map((cell) => h(at ? "td" : "th", {}, inline(cell.trim()))));
  return h("div.scrolls", {}, h("table", {}, rows.map(row)));
}

export function markdown(text) {
  const lines = text.split("\n"), blocks = [];
  const take = (test) => {
    const end = lines.findIndex((line) => !test(line));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  while (lines.length) {
    const [line] = lines;
    if (FENCE.test(line)) {
      lines.shift();
      blocks.push(h("pre", {}, take((next) => !FENCE.test(next)).join("\n")));
      lines.shift();
    } else if (ITEM.test(line)) {
      const start = line.match(ITEM)[1];
      const items = take((next) => ITEM.test(next)).map((item) => h("li", {}, inline(item.replace(ITEM, ""))));
      blocks.push(start ? h("ol", { start }, items) : h("ul", {}, items));
    } else if (line.startsWith("|")) {
      blocks.push(table(take((next) => next.startsWith("|"))));
    } else if (line.startsWith(">")) {
      blocks.push(h("blockquote", {}, inline(take((next) => next.startsWith(">")).join("\n").replace(/^> ?/gm, ""))));
    } else if (lines.shift().trim()) {
      const heading = line.match(/^#{1,6} +(.*)/);
      blocks.push(h("p", { dir: "auto" }, heading ? h("strong", {}, inline(heading[1])) : inline(line)));
    }
  }
  return h("div.prose", {}, blocks);
}
