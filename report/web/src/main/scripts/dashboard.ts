// Keeps the page in step with its address and with the server's data.
import { currentView, link, onNavigation, parameter, parameters, viewLink } from "./address";
import { type State, type View, get, sentence } from "./api";
import { cards, message } from "./card";
import { displayOf } from "./displays";
import { type Child, byId, fill, h, keepingFocus } from "./dom";
import { loggedDays, showHeader, showToolbar, showsTraffic } from "./frame";
import { LIVE_VIEW, showLive } from "./live";
import { loadView } from "./load";
import { periodText } from "./periods";

const POLL_MILLIS = 3000;

const main = byId("main");
let state: State | undefined;
let loading = new AbortController();
let offline = false;
let earlier = new URLSearchParams(location.search);

function failed(failure: unknown): HTMLElement {
  const retry = h("button", { class: "primary", "data-key": "retry" }, "Try again");
  retry.addEventListener("click", () => void show());
  return message(
    "These figures cannot be shown",
    h("p", { role: "alert" }, sentence(failure)),
    h("p", {}, retry, " ", h("a", { class: "button", href: "./" }, "Start over")),
  );
}

function nothingImported({ live }: State): HTMLElement {
  const command = h("code", {}, "footfall import access.log");
  return message(
    "No log has been imported yet",
    h(
      "p",
      {},
      "Run ",
      command,
      " on this data folder. The figures will appear here by themselves.",
    ),
    live && h("p", {}, h("a", { href: viewLink(LIVE_VIEW) }, "See the live traffic")),
  );
}

function contents(state: State, view: View): Child[] {
  const logged = loggedDays(state, view.site);
  if (logged && showsTraffic() && (view.to < logged.from || view.from > logged.to)) {
    const latest = h("a", { href: link({ from: null, to: null }) }, "Show the latest days");
    const cover = `The logs cover ${periodText(logged)}. `;
    return [message("No hits on these days", h("p", {}, cover, latest))];
  }
  return [...view.notes.map((note) => h("p", { class: "notice" }, note)), ...cards(view.panels)];
}

/** A row may choose what another panel shows, and that panel may be out of sight. */
function revealChoice({ panels }: View): void {
  for (const { id } of panels) {
    const name = displayOf(id).chosenBy;
    if (name && parameter(name) && parameter(name) !== earlier.get(name)) {
      document.getElementById(id)?.scrollIntoView({ block: "nearest" });
    }
  }
  earlier = new URLSearchParams(location.search);
}

function settle(announcement: string): void {
  main.dataset.view = currentView();
  main.ariaBusy = "false";
  byId("status").textContent = announcement;
}

function present(children: Child[], view?: View): void {
  keepingFocus(() => {
    if (state) showToolbar(state, view);
    fill(main, ...children);
  });
  if (view) revealChoice(view);
  settle(
    view ? `${document.title}, ${periodText(view)}, filters: ${parameters("filter").length}` : "",
  );
}

async function show(): Promise<void> {
  loading.abort();
  const { signal } = (loading = new AbortController());
  main.ariaBusy = "true";
  try {
    const known = (state ??= await get<State>("api/state"));
    keepingFocus(() => {
      showHeader(known);
    });
    if (currentView() === LIVE_VIEW) {
      await showLive(known, signal);
      if (!signal.aborted) settle(document.title);
      return;
    }
    const view = (loggedDays(known) || !showsTraffic()) && (await loadView(known, signal));
    if (signal.aborted) return;
    if (view) present(contents(known, view), view);
    else present([nothingImported(known)]);
  } catch (failure) {
    if (!signal.aborted) present([failed(failure)]);
  }
}

/** Redrawing would take away a menu or a field that is in use. */
function inUse(): boolean {
  return document.querySelector(".range[open], input:focus") !== null;
}

async function poll(): Promise<void> {
  if (!document.hidden && !inUse()) {
    const latest = await get<State>("api/state").catch(() => undefined);
    document.body.classList.toggle("offline", !latest);
    if (latest && (offline || latest.version !== state?.version)) {
      state = latest;
      await show();
    }
    offline = !latest;
  }
  setTimeout(() => void poll(), POLL_MILLIS);
}

onNavigation(() => void show());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => void show());
byId("skip").addEventListener("click", () => {
  main.focus();
});
await show();
setTimeout(() => void poll(), POLL_MILLIS);
