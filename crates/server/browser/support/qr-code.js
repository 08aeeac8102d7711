import assert from "node:assert/strict";
import jsQR from "jsqr";

const SIDE = 200;

/**
 * Reads the QR code on a page, as a phone's camera would.
 * @param {import("playwright-core").Page} page
 */
export async function readQrCode(page) {
  const pixels = await page
    .getByRole("img", { name: /^QR code/ })
    .evaluate(async (/** @type {HTMLImageElement} */ image, side) => {
      await image.decode();
      const canvas = new OffscreenCanvas(side, side).getContext("2d");
      canvas?.drawImage(image, 0, 0, side, side);
      return canvas?.getImageData(0, 0, side, side).data.join();
    }, SIDE);
  const code = jsQR(Uint8ClampedArray.from(pixels?.split(",") ?? [], Number), SIDE, SIDE);
  return code?.data ?? assert.fail("the QR code cannot be read");
}
