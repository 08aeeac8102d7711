// Line icons on a grid of 24, in the colour of the text beside them.

import { svg } from "./dom.js";

const PATHS = {
  again: "M19 12a7 7 0 1 1-2.5-5.4M17 2.5V7h-4.5",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3ZM12 8V4M9 13v2M15 13v2",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9ZM15 5V4H4v11h1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  down: "M6 9l6 6 6-6",
  edit: "M4 20l1-5L16 4l4 4L9 19ZM13.5 6.5l4 4",
  erase: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  flame: "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2-5 1 2 2 2 2 2s-1-5 2-9Z",
  label: "M5 7V5h14v2M12 5v14M9 19h6",
  ladder: "M6 21 9 3M15 21l3-18M7 17h8.5M7.5 12h9M8.5 7H17",
  leave: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
  open: "M3 6h6l2 3h10v10H3Z",
  pick: "M12 3v4M12 17v4M3 12h4M17 12h4M12 6a6 6 0 1 0 .1 0",
  play: "M8 5v14l11-7Z",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v7H7Z",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  skip: "M9 6v12M15 6v12",
  snake: "M4 20c9 2 12-3 7-7s-1-9 5-8M18 3.5a2 2 0 1 0 .1 0",
  sound: "M4 9v6h4l5 4V5L8 9ZM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  spark: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2ZM19 3v4M17 5h4",
  trophy: "M8 4h8v6a4 4 0 0 1-8 0ZM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  up: "M6 15l6-6 6 6",
  warning: "M12 4 2.5 20h19ZM12 10v5M12 17.5v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
