// The frame: signing in, the pages' cord, the theme and the keys.
import { get, send } from "./api.js";
import { fill, h, name } from "./dom.js";
import { DYES, dye, problem, toast } from "./parts.js";

const PAGES = [
  { path: "graph", title: "Graph" },
  { path: "recall", title: "Recall" },
  { path: "memories", title: "Memories" },
  { path: "topics", title: "Topics" },
  { path: "turns", title: "Turns", operator: true },
  { path: "chat", title: "Chat" },
  { path: "operations", title: "Operations", operator: true },
];
const STEPS = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" };
const part = (id) => document.getElementById(id);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let session, leaving;

const offered = () => PAGES.filter((page) => session.operator || !page.operator);

async function showPage() {
  if (!session) return;
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [path, query] = location.hash.slice(2).split("?");
  const page = offered().find((one) => one.path === path) ?? PAGES[0];
  for (const entry of part("nav").children) entry.ariaCurrent = entry.hash === `#/${page.path}` ? "page" : null;
  document.title = `${page.title} · ${session.name}`;
  const root = h(`div.page.${page.path}`);
  fill(part("main"), root);
  // The address holds the view, so that Back, a reload and a bookmark find it again. A `step` is one that Back undoes.
  const remember = (values, { step = false } = {}) => {
    const pairs = Object.entries(values).flatMap(([key, value]) => [value].flat().filter(Boolean).map((one) => [key, one]));
    const hash = `#/${page.path}${pairs.length ? `?${new URLSearchParams(pairs)}` : ""}`;
    if (!signal.aborted && hash !== location.hash) history[step ? "pushState" : "replaceState"](null, "", hash);
  };
  try {
    const { show } = await import(`./pages/${page.path}.js`);
    await show(root, { session, signal, remember, given: new URLSearchParams(query) });
  } catch (error) {
    fill(root, problem(error));
  }
}

function showSignIn() {
  session = null;
  leaving?.abort();
  part("side").hidden = true;
  document.title = "Sign in · Kith";
  document.querySelector("dialog")?.close();
  const token = h("input", { type: "password", required: true, autocomplete: "off", placeholder: "kith_…" }), failure = h("div");
  if (location.pathname === "/login") fill(failure, problem(new Error("That link has been used, or is more than an hour old.")));
  history.replaceState(null, "", `/${location.hash}`);
  const onsubmit = (event) => {
    event.preventDefault();
    send("POST", "/session", { token: token.value }).then(start, (error) => fill(failure, problem(error)));
  };
  fill(part("main"), h("form.sign-in", { onsubmit },
    h("img", { src: "/static/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", {}, "Sign in to Kith"),
    h("p", {}, "Open the link that Kith printed when it started. For a new one, run ", h("code", {}, "kith token link"), "."),
    h("label", {}, "Or paste a token", token), failure, h("button.main", {}, "Sign in")));
  token.focus();
}

async function start() {
  try {
    session = await get("/session");
  } catch (error) {
    if (error.status === 401) return;
    showSignIn();
    return toast(error.message);
  }
  part("name").textContent = session.name;
  const bound = [session.person && ["As ", name(session.person), " "], session.chat && ["in ", name(session.chat)]];
  fill(part("who"), session.operator ? "As the operator, you can see every chat." : bound);
  fill(part("nav"), offered().map((page, at) => h("a", { href: `#/${page.path}`, "--dye": dye(DYES[at % DYES.length]) }, page.title)));
  part("side").hidden = false;
  showPage();
}

/** Only Kith can end the session, since no script can reach its cookie. */
async function signOut() {
  const error = await send("DELETE", "/session").catch((error) => error);
  if (error && error.status !== 401) return toast(`You are still signed in. ${error.message}`, { grave: true });
  sessionStorage.clear();
  history.replaceState(null, "", "/");
  showSignIn();
}

function applyTheme() {
  const theme = localStorage.getItem("theme") ?? (prefersDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  part("theme").textContent = theme === "dark" ? "Light theme" : "Dark theme";
  dispatchEvent(new Event("theme"));
}

/** From one button of a list to the next. */
function stepAlong(event) {
  const next = event.target.closest(".rows > li, .nodes > li")?.[STEPS[event.key]]?.querySelector("button");
  if (!next) return;
  event.preventDefault();
  next.focus();
}

part("theme").onclick = () => {
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
};
part("skip").onclick = () => part("main").focus();
part("sign-out").onclick = signOut;
prefersDark.addEventListener("change", applyTheme);
addEventListener("hashchange", showPage);
addEventListener("signed-out", () => session === null || showSignIn());
addEventListener("keydown", (event) => {
  if (!session || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
  if (event.key in STEPS) return stepAlong(event);
  const page = offered()[event.key - 1];
  if (page) location.hash = `#/${page.path}`;
  if (event.key !== "/") return;
  event.preventDefault();
  document.querySelector("main .search, main textarea")?.focus();
});
applyTheme();
start();
