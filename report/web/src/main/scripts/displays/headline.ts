import { type Cells, rowsOf } from "../cells";
import { h } from "../dom";
import type { Display } from ".";

const BETTER_LOW = ["bounce_rate", "errors", "error_rate"];
const NEITHER = ["hits", "bandwidth", "bot_rate"];

/** A row's change, coloured by whether it is welcome. The text says the same without colour. */
export function change(cells: Cells): HTMLElement {
  const figure = cells.value("figure") ?? "";
  const text = cells.text("change");
  const rose = /^(\+|up )/.test(text);
  const judged = (rose || text.startsWith("-")) && !NEITHER.includes(figure);
  const welcome = rose !== BETTER_LOW.includes(figure);
  return h("span", { class: judged && (welcome ? "good" : "bad") }, text);
}

function tile(cells: Cells): HTMLElement {
  return h(
    "div",
    { "data-figure": cells.value("figure") ?? "" },
    h("dt", {}, cells.text("figure")),
    h("dd", { class: "value" }, cells.text("value")),
    cells.value("before") !== null &&
      h("dd", {}, change(cells), " ", h("span", {}, `was ${cells.text("before")}`)),
  );
}

export const headline: Display = {
  wide: true,
  unranked: true,
  draw: (panel) => h("dl", { class: "tiles" }, ...rowsOf(panel).map(tile)),
};
