// The browser turns an SVG into a PNG, which spares the core a whole rasteriser.

import type { Bytes } from "../bytes";
import { svgAddress } from "./picture";

const DOTS_PER_INCH = 300;
const CSS_PIXELS_PER_INCH = 96;
const INCHES_PER_METRE = 39.3701;
/** The largest canvas that every browser makes. */
const MOST_PIXELS = 16_000_000;
/** The signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;

export async function pngOf(svg: Bytes): Promise<Blob> {
  const image = new Image();
  image.src = svgAddress(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const largest = Math.sqrt(MOST_PIXELS / (image.width * image.height));
  const scale = Math.min(DOTS_PER_INCH / CSS_PIXELS_PER_INCH, largest);
  const canvas = new OffscreenCanvas(
    Math.round(image.width * scale),
    Math.round(image.height * scale),
  );
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot make a PNG. Save the SVG instead.");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob({ type: "image/png" });
  const resolution = resolutionChunk(scale * CSS_PIXELS_PER_INCH);
  return new Blob([png.slice(0, HEADER_BYTES), resolution, png.slice(HEADER_BYTES)]);
}

/** A canvas records no resolution, without which a layout program guesses the picture's size. */
function resolutionChunk(dotsPerInch: number): Bytes {
  const chunk = new Uint8Array(21);
  const numbers = new DataView(chunk.buffer);
  const dotsPerMetre = Math.round(dotsPerInch * INCHES_PER_METRE);
  numbers.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  numbers.setUint32(8, dotsPerMetre);
  numbers.setUint32(12, dotsPerMetre);
  numbers.setUint8(16, 1);
  numbers.setUint32(17, crc32(chunk.subarray(4, 17)));
  return chunk;
}

function crc32(bytes: Bytes): number {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
