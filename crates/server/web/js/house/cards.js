// Quiz cards as lines of text, typed or pasted from two columns of a spreadsheet.

/** @import { Card } from "../types.js" */

const BAR = " | ";

/** A spreadsheet puts a cell in quotes when it holds a line break or a tab, and some a quote. */
const QUOTED_CELL = /(^|\t)"((?:[^"]|"")*)"(?=\t|$)/gm;

/**
 * @param {string} _
 * @param {string} before
 * @param {string} cell
 */
function unquote(_, before, cell) {
  return /["\t\n]/.test(cell) ? before + cell.replaceAll('""', '"').replace(/\s+/g, " ") : _;
}

/**
 * @param {string} text
 * @returns {Card[]}
 * @throws If a line is not one question and one answer.
 */
export function parseCards(text) {
  const lines = text.replace(QUOTED_CELL, unquote).split("\n");
  const cards = lines.flatMap((line) => {
    const parts = line.split(line.includes("\t") ? "\t" : line.includes(BAR) ? BAR : "|");
    const cells = parts.map((cell) => cell.trim()).filter(Boolean);
    if (cells.length === 0) return [];
    if (cells.length === 2) return [{ question: cells[0], answer: cells[1] }];
    const problem = cells.length === 1 ? "has no answer" : "has more than two columns";
    throw new Error(`“${cells[0]}” ${problem}. Write: question${BAR}answer`);
  });
  const isHeading = /^questions?\tanswers?$/i.test(`${cards[0]?.question}\t${cards[0]?.answer}`);
  return isHeading ? cards.slice(1) : cards;
}

/** @param {Card[]} cards */
export function cardsAsText(cards) {
  const line = (/** @type {Card} */ { question, answer }) =>
    [question, answer].join(`${question}${answer}`.includes("|") ? "\t" : BAR);
  return cards.map(line).join("\n");
}
