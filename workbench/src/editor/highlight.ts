// Colours for formulas, alone or inside a rule file. This only colours: Rust does the reading.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** Keys and headings under which a string is words for people, and not a formula. */
const PROSE_KEYS =
  /^(title|source|licence|about|note|effect|text|example|name|extends|file|before|after|of|faces|default|one_of|row_of|beside_turn|pick|ends_on|summary|regardless_of|headings)$/;
const PROSE_HEADINGS = /^\[(tables|words|readings|results)/;

/** A browser takes a minute to edit a line of several thousand coloured pieces. */
const LONGEST_COLOURED = 500;

interface State {
  /** What closes the string that is open, if one is. */
  quote: string;
  heading: string;
  key: string;
}

function formulaToken(stream: StringStream): string | null {
  if (stream.string.length > LONGEST_COLOURED) return skipLine(stream);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\d*[dD]((\d+|%|F\b)[\w!]*|(?=[({]))/)) return "atom";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  if (stream.match(/^'[^'"]*'/)) return "string";
  if (stream.match(/^(and|or|not|true|false)\b/) || stream.match(/^\w+(?=\()/)) return "keyword";
  if (stream.match(/^[\p{L}\d_]+/u)) return "variableName";
  stream.next();
  return "operator";
}

/** As far as a quotation mark, which may close the string. */
function skipLine(stream: StringStream): null {
  if (!stream.match(/^[^"']+/)) stream.next();
  return null;
}

function stringToken(stream: StringStream, state: State): string | null {
  if (stream.match(state.quote)) {
    state.quote = "";
    return "punctuation";
  }
  if (stream.match(/^\\./)) return "string";
  const isProse = PROSE_KEYS.test(state.key) || PROSE_HEADINGS.test(state.heading);
  if (!isProse) return formulaToken(stream);
  if (!stream.match(/^[^"'\\]+/)) stream.next();
  return "string";
}

function fileToken(stream: StringStream, state: State): string | null {
  if (stream.sol() && state.quote.length === 1) state.quote = "";
  if (state.quote) return stringToken(stream, state);
  if (stream.sol() && stream.match(/^\s*\[\[?[\w. ]+\]\]?/)) {
    state.heading = stream.current().trim();
    return "heading";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^("""|'''|"|')/)) {
    state.quote = stream.current();
    return "punctuation";
  }
  if (stream.match(/^[\w.-]+(?=\s*=)/)) {
    state.key = stream.current().replace(/.*\./, "");
    return "propertyName";
  }
  return formulaToken(stream);
}

export const formulaLanguage = StreamLanguage.define({ token: formulaToken });

export const ruleLanguage = StreamLanguage.define<State>({
  startState: () => ({ quote: "", heading: "", key: "" }),
  token: fileToken,
  languageData: { commentTokens: { line: "#" } },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.atom, class: "syntax-dice" },
    { tag: tags.number, class: "syntax-number" },
    { tag: tags.string, class: "syntax-words" },
    { tag: tags.keyword, class: "syntax-function" },
    { tag: tags.heading, class: "syntax-heading" },
    { tag: tags.propertyName, class: "syntax-key" },
    { tag: tags.comment, class: "syntax-comment" },
    { tag: tags.punctuation, class: "syntax-faint" },
  ]),
);
