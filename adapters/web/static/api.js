// The console uses the public API and nothing else.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const given = (values) => Object.entries(values).filter(([, value]) => value !== "" && value !== undefined);

export function address(path, query = {}) {
  const pairs = given(query).flatMap(([key, value]) => [value].flat().map((one) => [key, one]));
  return `/api/v1${path}${pairs.length ? `?${new URLSearchParams(pairs)}` : ""}`;
}

async function request(method, url, body, signal) {
  const options = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(Object.fromEntries(given(body))) };
  const response = await fetch(url, { method, signal, ...options }).catch(() => {
    throw new ApiError("Kith does not answer. Check that it is still running, then try again.", 0);
  });
  if (response.ok) return response;
  if (response.status === 401 && !(method === "POST" && url === address("/session"))) dispatchEvent(new Event("signed-out"));
  const told = await response.json().catch(() => null);
  throw new ApiError(told?.error?.message ?? `The request failed with status ${response.status}.`, response.status);
}

export const get = async (path, query) => (await request("GET", address(path, query))).json();

export async function send(method, path, body) {
  const response = await request(method, address(path), body);
  return response.status === 204 ? null : response.json();
}

/** Every item of a paged list. */
export async function all(path, key, query = {}) {
  const items = [];
  for (let offset = 0; offset !== null; ) {
    const page = await get(path, { ...query, offset, limit: 500 });
    items.push(...page[key]);
    offset = page.next_offset;
  }
  return items;
}

/** Calls `onDraft` with the tree of the text so far, and gives the finished answer. */
export async function chat(body, onDraft, signal) {
  const response = await request("POST", address("/chat"), { ...body, stream: true, tree: true }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read().catch(() => ({ done: true }))).done; ) {
    const events = (rest + part.value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const [, kind, json] = event.match(/^event: (\w+)\ndata: (.*)$/s), data = JSON.parse(json);
      if (kind === "done") return data;
      if (kind === "error") throw new ApiError(data.error.message, 0);
      onDraft(data.tree);
    }
  }
  throw new ApiError("The answer broke off. Ask again.", 0);
}
