// What surrounds the panels: the tabs, the pickers and the filters.
import {
  apiLink,
  currentView,
  go,
  link,
  parameter,
  parameters,
  spelled,
  viewLink,
} from "./address";
import type { Period, State, View } from "./api";
import { type Child, byId, fill, h, isolated } from "./dom";
import { downloadLink } from "./download";
import { periodText } from "./periods";
import { rangePicker } from "./rangePicker";
import { protect } from "./session";

/** It describes the warehouse as a whole, so no site, period or filter applies to it. */
const DATA_VIEW = "data";
const UNNAMED_SITE = "default";

/** Of one site, or else of all. */
export function loggedDays(state: State, site?: string | null): Period | null {
  const { firstDay, lastDay, daysOfSites } = state;
  const all = firstDay && lastDay ? { from: firstDay, to: lastDay } : null;
  return (site ? daysOfSites[site] : null) ?? all;
}

export function showsTraffic(): boolean {
  return currentView() !== DATA_VIEW;
}

function tabs(state: State): HTMLElement {
  const links = state.views.map(({ id, title }) =>
    h(
      "a",
      {
        href: viewLink(id),
        "data-key": `view ${id}`,
        "aria-current": id === currentView() && "page",
      },
      title,
    ),
  );
  return h("nav", { "aria-label": "Views" }, ...links);
}

export function sitePicker(sites: string[], site: string | null): HTMLElement {
  if (sites.length < 2) {
    const name = sites.find((it) => it !== UNNAMED_SITE) ?? "All traffic";
    return h("span", { class: "site" }, isolated(name));
  }
  const names = site === null || sites.includes(site) ? sites : [site, ...sites];
  const select = h(
    "select",
    { class: "site", "aria-label": "Site", "data-key": "site" },
    h("option", { value: "" }, "All sites"),
    ...names.map((name) => h("option", { value: name, selected: name === site }, name)),
  );
  select.addEventListener("change", () => {
    // A row's filter on one site would leave nothing of another.
    const filter = parameters("filter").filter((it) => !it.startsWith("site:"));
    go(link({ site: select.value || null, filter, page: null, visit: null }));
  });
  return select;
}

function comparison(view: View | undefined): HTMLElement {
  const on = parameter("compare") === "true";
  const lack = view?.hitsBefore ? "(no detail before)" : "(no hits before)";
  const against = view?.before ? `with ${periodText(view.before)}` : lack;
  const button = h(
    "button",
    { "data-key": "compare", "aria-pressed": String(on) },
    "Compare",
    on && view && h("span", { class: "against" }, against),
  );
  button.addEventListener("click", () => {
    go(link({ compare: on ? null : "true" }));
  });
  return button;
}

function chips(view: View | undefined): Child {
  const filters = parameters("filter");
  const links = filters.map((filter) => {
    const label = view?.filters.find((known) => spelled(known) === filter)?.label ?? filter;
    return h(
      "a",
      {
        class: "chip",
        href: link({ filter: filters.filter((other) => other !== filter) }),
        title: label,
        "aria-label": `Remove the filter ${label}`,
        "data-key": `chip ${filter}`,
      },
      isolated(label),
    );
  });
  return (
    filters.length > 0 &&
    h(
      "div",
      {
        class: "chips",
        role: "group",
        "aria-label": "Filters",
        tabindex: "-1",
        "data-key": "chips",
      },
      ...links,
      filters.length > 1 &&
        h("a", { href: link({ filter: null }), "data-key": "clear" }, "Clear all"),
    )
  );
}

function toolbar(state: State, view: View | undefined): Child[] {
  const logged = loggedDays(state, view?.site);
  if (!logged || !showsTraffic()) return [];
  const pdf = apiLink("report.pdf", { view: currentView() });
  return [
    sitePicker(state.sites, view?.site ?? parameter("site")),
    rangePicker(view ?? logged, logged, state.today),
    comparison(view),
    downloadLink(pdf, "PDF", "Download this view as PDF"),
    chips(view),
  ];
}

export function showHeader(state: State): void {
  const title = state.views.find(({ id }) => id === currentView())?.title;
  document.title = [title, state.title].filter(Boolean).join(" · ");
  const logo = h("img", { src: "assets/icon.svg", alt: "" });
  const logOut = h("button", { class: "quiet", "data-key": "logout" }, "Log out");
  fill(
    byId("header"),
    h("h1", {}, h("a", { class: "brand", href: "./", "data-key": "home" }, logo, state.title)),
    tabs(state),
    state.login && protect(h("form", { method: "post", action: "logout" }, logOut)),
  );
  const current = document.querySelector<HTMLElement>("nav [aria-current]");
  current?.parentElement?.scrollTo(
    current.offsetLeft - innerWidth / 2 + current.offsetWidth / 2,
    0,
  );
  const source = state.source === "mysql" ? "MySQL" : "the warehouse";
  byId("source").textContent = `Figures from ${source}. Days and hours are in ${state.timezone}.`;
}

export function showToolbar(state: State, view: View | undefined): void {
  fill(byId("toolbar"), ...toolbar(state, view));
}
