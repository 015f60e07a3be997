// Four bytes as five characters, which is how the page holds its core. Base64 would take a third
// of a megabyte more.

import type { Bytes } from "../bytes";

const BASE = 85;
const FIRST_DIGIT = "#".charCodeAt(0);
/** This digit could end the element that holds the text, so another stands in for it. */
const UNSAFE = "<".charCodeAt(0);
const STAND_IN = "~".charCodeAt(0);

/** The first group gives the number of bytes. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(new ArrayBuffer(4 + 4 * Math.ceil(bytes.length / 4)));
  words.setUint32(0, bytes.length);
  new Uint8Array(words.buffer).set(bytes, 4);
  const text = new Uint8Array((words.byteLength / 4) * 5);
  for (let group = 0; 4 * group < words.byteLength; group++) {
    let word = words.getUint32(4 * group);
    for (let place = 4; place >= 0; place--) {
      const digit = FIRST_DIGIT + (word % BASE);
      text[5 * group + place] = digit === UNSAFE ? STAND_IN : digit;
      word = Math.floor(word / BASE);
    }
  }
  return new TextDecoder().decode(text);
}

export function fromBase85(text: string): Bytes {
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let group = 0; 5 * group < text.length; group++) {
    let word = 0;
    for (let place = 0; place < 5; place++) {
      const digit = text.charCodeAt(5 * group + place);
      word = word * BASE + (digit === STAND_IN ? UNSAFE : digit) - FIRST_DIGIT;
    }
    words.setUint32(4 * group, word);
  }
  return new Uint8Array(words.buffer, 4, words.getUint32(0));
}
