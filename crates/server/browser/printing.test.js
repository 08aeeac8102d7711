// A design on paper, from the browser and as a PDF.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, designer } from "./support/steps.js";
import { World } from "./support/world.js";

const world = new World();

const WIDE_QUIZ = {
  name: "Sums",
  size: 48,
  columns: 12,
  labels: { 9: "Swamp" },
  house_rules: [
    {
      name: "quiz",
      on: "arrive",
      if: { cell: [5, 20] },
      then: {
        ask: [{ label: "Right" }, { label: "Wrong", move_by: -3 }],
        cards: [{ question: "7 × 8", answer: "56" }],
      },
    },
  ],
};

test("a wide board prints sideways, and its quiz cards upright on a page of their own", async () => {
  const page = await designer(world, WIDE_QUIZ);
  await page.evaluate(
    () => (window.print = () => void document.body.setAttribute("data-printed", "")),
  );
  await button(page, "Print").click();
  await page.locator("[data-printed]").waitFor();
  const [board, cards] = await page
    .locator("#printout img")
    .evaluateAll((pages) => pages.map((it) => decodeURIComponent(it.getAttribute("src") ?? "")));
  for (const words of ["Swamp", "Quiz."]) assert.ok(board.includes(words), words);
  assert.ok(cards.includes("7 × 8"));
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, "printed.pdf");
  const pdf = await page.pdf({ format: "A4", preferCSSPageSize: true, path });
  const boxes = pdf.toString("latin1").matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g);
  const areWide = [...boxes].map(([, width, height]) => Number(width) > Number(height));
  assert.deepEqual(areWide, [true, false]);
});

test("a design is downloaded as a PDF", async () => {
  const page = await designer(world, WIDE_QUIZ);
  await button(page, "Download").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Pages to print (PDF)").click(),
  ]);
  assert.equal(file.suggestedFilename(), "sums.pdf");
  assert.match(readFileSync(await file.path(), "latin1"), /^%PDF-.*%%EOF\s*$/s);
});
