// The page's help: the manual in docs/, and the licences of all that the page holds.

import { readdirSync, readFileSync } from "node:fs";

import { Marked } from "marked";
import type { Plugin } from "vite";

import { crates, distinctTexts } from "./crates";
import { inProject } from "./paths";

/** The pages that a designer needs, in the order of the menu. */
const PAGES = {
  guide: "Guide",
  workbench: "The workbench",
  formulas: "Formulas",
  bestiaries: "Creatures",
  rules: "Built-in rules",
  comparing: "Comparing and tuning",
  printing: "Printing",
  "rule-files": "Rule files",
  fights: "Whole fights",
  wording: "Wording",
  commands: "Commands",
  method: "Method",
  licences: "Licences",
};

const NAMES_IN_A_TITLE = 5;

export function manual(): Plugin {
  const id = "virtual:manual";
  return {
    name: "manual",
    resolveId: (wanted) => (wanted === id ? `\0${id}` : undefined),
    load(wanted) {
      if (wanted !== `\0${id}`) return undefined;
      const pages = Object.entries(PAGES).map(([name, title]) => {
        const html = toHtml(name, readFileSync(inProject(`docs/${name}.md`), "utf8"));
        return {
          name,
          title,
          html: name === "licences" ? html + licences() + crateLicences() : html,
        };
      });
      return `export default ${JSON.stringify(pages)};`;
    },
  };
}

function toHtml(page: string, markdown: string): string {
  const marked = new Marked({
    renderer: {
      // The page has its own first heading.
      heading({ tokens, depth, text }) {
        const anchor = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        const words = this.parser.parseInline(tokens);
        return `<h${depth + 1} data-heading="${anchor}">${words}</h${depth + 1}>`;
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        if (/^https?:/.test(href)) {
          return `<a href="${escaped(href)}" target="_blank" rel="noreferrer">${words}</a>`;
        }
        const [file = "", heading = ""] = href.split("#");
        const name = file.replace(/\.md$/, "") || page;
        return name in PAGES
          ? `<a href="#" data-page="${name}" data-to="${heading}">${words}</a>`
          : words;
      },
      image: () => "",
      html: ({ text }) => (text.startsWith("<!--") ? "" : escaped(text)),
    },
  });
  // Whatever may scroll sideways must take the keyboard's focus.
  return marked
    .parse(markdown, { async: false })
    .replaceAll("<pre>", '<pre tabindex="0">')
    .replaceAll("<table>", '<div class="scroll" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>");
}

function licences(): string {
  const own = [
    "NOTICE.md",
    ...readdirSync(inProject("")).filter((name) => name.startsWith("LICENSE")),
  ].map((name) => [name, inProject(name)] as const);
  const lock = JSON.parse(readFileSync(inProject("workbench/package-lock.json"), "utf8")) as {
    packages: Record<string, { dev?: boolean }>;
  };
  const bundled = Object.entries(lock.packages)
    .filter(([folder, { dev }]) => folder !== "" && !dev)
    .map(
      ([folder]) =>
        [folder.replace("node_modules/", ""), licenceIn(`workbench/${folder}`)] as const,
    );
  const texts = [...own, ...bundled].map(([name, path]) =>
    folded(name, readFileSync(path, "utf8")),
  );
  return `<h3>The notices and licences in full</h3>${texts.join("")}`;
}

function licenceIn(folder: string): string {
  const name = readdirSync(inProject(folder)).find((file) => file.startsWith("LICENSE"));
  if (!name) throw new Error(`${folder} has no licence`);
  return inProject(`${folder}/${name}`);
}

function crateLicences(): string {
  const all = crates();
  const lines = all.map(({ name, version, licence, holders }) =>
    [`${name} ${version}: ${licence}`, ...holders].join("\n    "),
  );
  const texts = distinctTexts(all).map(({ names, text }) => {
    const [first = "", ...others] = names;
    if (others.length < NAMES_IN_A_TITLE) return folded([...names].join(", "), text);
    return folded(`${first} and ${others.length} more`, `${[...names].join(", ")}\n\n${text}`);
  });
  return `<h3>The Rust libraries in this page</h3>
    <p>The calculator is built with Rust’s standard library (MIT OR Apache-2.0, copyright the Rust
    Project Contributors) and with the libraries below. The Apache License 2.0 is above, as
    LICENSE-APACHE. Each other text is given once, under the libraries that come with it.</p>
    ${folded(`All ${all.length}, with their licences and copyright holders`, lines.join("\n"))}
    ${texts.join("")}`;
}

function folded(title: string, text: string): string {
  return `<details><summary>${escaped(title)}</summary><pre class="licence">${escaped(text)}</pre></details>`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}
