// The pawns on a board, and how they travel.

import { assign, h, svg } from "../dom.js";
import { animate } from "../motion.js";

/** @import { BoardView } from "./view.js" */
/** @import { Point } from "../types.js" */

const COLOURS = [
  "#d1302a",
  "#1765cc",
  "#7a3fc2",
  "#0b7a3e",
  "#b45309",
  "#c2247c",
  "#0e7490",
  "#39424e",
];

/** A lone pawn's radius, in cells. */
const RADIUS = 0.36;

/** A longer walk is one glide, so that big dice do not make everyone wait. */
const LONGEST_WALK = 24;
const STEP_MS = 140;
const WALK_MS = 1000;
const GLIDE_MS = 450;
const JUMP_MS = 850;
const RUNGS = 5;

/** @param {number} seat */
export function seatColour(seat) {
  return COLOURS[seat % COLOURS.length];
}

/** @param {string} name */
function letters(name) {
  return name.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [[...name][0]];
}

/**
 * What tells pawns apart for those who cannot go by colour: an initial, and where initials clash, a
 * second letter in which the names differ, or else the seat's number.
 * @param {string[]} names
 */
function monograms(names) {
  const spellings = names.map(letters);
  /** @type {string[]} */
  const chosen = [];
  spellings.forEach((own, seat) => {
    const initial = own[0].toUpperCase();
    const rivals = spellings.filter((other) => other !== own && other[0] === own[0]);
    const telling = own.filter((letter, at) => rivals.every((other) => other[at] !== letter));
    const seconds = rivals.length > 0 ? [...telling, ...own.slice(1)] : [""];
    const options = seconds.map((second) => initial + second);
    chosen.push(options.find((option) => !chosen.includes(option)) ?? `${initial}${seat + 1}`);
  });
  return chosen;
}

/**
 * A pawn to stand beside a name.
 * @param {string} name
 * @param {string[]} names Everyone's, in seat order.
 */
export function pawnBadge(name, names) {
  const seat = names.indexOf(name);
  const text = monograms(names)[seat];
  const looks = text.length > 1 ? "badge pair" : "badge";
  const badge = h("span", { class: looks, "aria-hidden": "true" }, text);
  badge.style.setProperty("--seat", seatColour(seat));
  return badge;
}

/**
 * @param {Point} point
 * @param {number} radius
 */
function pose([x, y], radius) {
  return { transform: `translate(${x}px, ${y}px) scale(${radius / 10})` };
}

export class Pawns {
  #board;
  /** @type {Map<string, {element: SVGGElement, cell: number}>} */
  #pawns = new Map();

  /**
   * @param {BoardView} board
   * @param {string[]} names In seat order.
   */
  constructor(board, names) {
    this.#board = board;
    monograms(names).forEach((text, seat) => {
      const [name, isPair] = [names[seat], text.length > 1];
      const element = svg(
        "g",
        { class: "pawn", "data-player": name },
        svg("circle", { class: "pawn-halo", r: 10, fill: seatColour(seat) }),
        svg("circle", { class: "pawn-shadow", r: 10.5, cy: 1.5 }),
        svg("circle", { class: "pawn-body", r: 9.2, fill: seatColour(seat) }),
        svg("text", { y: isPair ? 3 : 4, class: isPair && "pair" }, text),
      );
      board.overlay.append(element);
      this.#pawns.set(name, { element, cell: 0 });
    });
  }

  /**
   * Stands each pawn on its cell, and marks whose turn it is.
   * @param {Map<string, number>} positions
   * @param {string | null} current
   */
  place(positions, current) {
    for (const [name, pawn] of this.#pawns) {
      pawn.cell = positions.get(name) ?? pawn.cell;
      pawn.element.classList.toggle("current", name === current);
      assign(pawn.element, { "data-cell": pawn.cell });
    }
    const pawns = [...this.#pawns.values()];
    for (const pawn of pawns) {
      const company = pawns.filter(({ cell }) => cell === pawn.cell);
      Object.assign(
        pawn.element.style,
        this.#poseAmong(pawn.cell, company.indexOf(pawn), company.length),
      );
    }
  }

  /**
   * Pawns that share a cell shrink into a grid. Those that have yet to start queue up beside it.
   * @param {number} cell
   * @param {number} index
   * @param {number} count
   */
  #poseAmong(cell, index, count) {
    const cellSize = this.#board.cellSize;
    const [x, y] = this.#centre(cell);
    if (cell === 0) {
      const left = x + cellSize * 0.7;
      const step = Math.min(cellSize * 0.7, Math.max(this.#board.width - left, 0) / count);
      if (step > cellSize / 4)
        return pose([left + (index + 0.5) * step, y + cellSize * 0.06], step * 0.43);
    }
    const columns = Math.ceil(Math.sqrt(count));
    const step = cellSize / columns;
    const across = (index % columns) - (columns - 1) / 2;
    const down = Math.floor(index / columns) - (Math.ceil(count / columns) - 1) / 2;
    return pose([x + across * step, y + down * step], Math.min(step / 2, cellSize * RADIUS));
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  #centre(cell) {
    return this.#board.centre(cell) ?? [0, 0];
  }

  /**
   * @param {string} name
   * @param {Point[]} points
   * @param {number} duration
   * @param {"hop" | "slide"} gait
   */
  async #travel(name, points, duration, gait) {
    const element = this.#pawns.get(name)?.element;
    if (!element || !this.#board.picture || points.length < 2) return;
    const radius = this.#board.cellSize * RADIUS;
    const frames = points.flatMap(([x, y], index) => {
      if (gait === "slide" || index === 0) return [pose([x, y], radius)];
      const [lastX, lastY] = points[index - 1];
      return [
        pose([(x + lastX) / 2, (y + lastY) / 2 - radius * 0.7], radius * 1.2),
        pose([x, y], radius),
      ];
    });
    this.#board.overlay.append(element);
    Object.assign(element.style, frames.at(-1));
    await animate(element, frames, duration, gait === "slide" ? "ease-in-out" : "linear");
  }

  /**
   * Hops cell by cell from each of `stops` to the next.
   * @param {string} name
   * @param {number[]} stops
   */
  walk(name, stops) {
    const cells = [stops[0]];
    for (const stop of stops) {
      const from = cells[cells.length - 1];
      if (Math.abs(stop - from) > LONGEST_WALK) cells.push(stop);
      else for (let cell = from; cell !== stop;) cells.push((cell += Math.sign(stop - from)));
    }
    const points = cells.map((cell) => this.#centre(cell));
    return this.#travel(name, points, Math.min(WALK_MS, STEP_MS * cells.length), "hop");
  }

  /**
   * Climbs a ladder in small hops.
   * @param {string} name
   * @param {number} from
   * @param {number} to
   */
  climb(name, from, to) {
    return this.#travel(name, this.#line(from, to, RUNGS, 0), JUMP_MS, "hop");
  }

  /**
   * Slides down a snake, from side to side.
   * @param {string} name
   * @param {number} from
   * @param {number} to
   */
  slide(name, from, to) {
    return this.#travel(name, this.#line(from, to, 32, this.#board.cellSize / 4), JUMP_MS, "slide");
  }

  /**
   * Points from one cell to another.
   * @param {number} from
   * @param {number} to
   * @param {number} steps
   * @param {number} sway How far they wind to either side.
   * @returns {Point[]}
   */
  #line(from, to, steps, sway) {
    const [[x, y], [endX, endY]] = [this.#centre(from), this.#centre(to)];
    const [dx, dy] = [endX - x, endY - y];
    return Array.from({ length: steps + 1 }, (_, step) => {
      const share = step / steps;
      const aside = (sway * Math.sin(3 * Math.PI * share)) / (Math.hypot(dx, dy) || 1);
      return [x + dx * share - dy * aside, y + dy * share + dx * aside];
    });
  }

  /**
   * Goes straight to a cell.
   * @param {string} name
   * @param {number} from
   * @param {number} to
   */
  glide(name, from, to) {
    return this.#travel(name, [this.#centre(from), this.#centre(to)], GLIDE_MS, "slide");
  }
}
