// The server's answers, as docs/api.md describes them.

export interface State {
  version: string | number;
  title: string;
  source: "warehouse" | "mysql";
  timezone: string;
  today: string;
  firstDay: string | null;
  lastDay: string | null;
  sites: string[];
  daysOfSites: Partial<Record<string, Period>>;
  views: { id: string; title: string }[];
  live: boolean;
  login: boolean;
}

export interface Filter {
  dimension: string;
  value: string | null;
}

export interface Column {
  id: string;
  heading: string;
  type:
    "text" | "day" | "time" | "count" | "bytes" | "seconds" | "millis" | "rate" | "mean" | "amount";
}

export interface Row {
  values: (string | number | boolean | null)[];
  texts: string[];
  filters: Filter[];
}

export interface Panel {
  id: string;
  title: string;
  columns: Column[];
  rows: Row[];
  more: boolean;
  note: string | null;
  unavailable: string | null;
}

export interface Period {
  from: string;
  to: string;
}

export interface View extends Period {
  site: string | null;
  before: Period | null;
  hitsBefore: boolean;
  filters: (Filter & { label: string })[];
  notes: string[];
  panels: Panel[];
}

export interface Live {
  site: string | null;
  sites: string[];
  source: string | null;
  time: string | null;
  notes: string[];
  panels: Panel[];
}

/** A request that failed, with a sentence for the reader. */
export class Refusal extends Error {}

export async function request(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => {
    throw new Refusal("Cannot reach the server. Check that footfall serve still runs.");
  });
  if (response.ok) return response;
  // The server answers the page's address with its login, and comes back here afterwards.
  if (response.status === 401) location.reload();
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refusal(body.error ?? `The server answered ${response.status}. Its output says why.`);
}

export async function get<Answer>(url: string, signal?: AbortSignal): Promise<Answer> {
  return (await (await request(url, signal)).json()) as Answer;
}

export function sentence(failure: unknown): string {
  if (failure instanceof Refusal) return failure.message;
  reportError(failure);
  return "Cannot show the server's answer. Reload the page.";
}
