// The page's help: the manual in docs/, and the licences of all that the page holds.

import { readdirSync, readFileSync } from "node:fs";

import { Marked } from "marked";
import type { Plugin } from "vite";

import { inProject } from "./paths";

/** The pages that a designer needs, in the order of the menu. */
const PAGES = {
  tutorial: "Tutorial",
  workbench: "The workbench",
  "rule-files": "Rule files",
  formulas: "Formulas",
  rules: "Built-in rules",
  bestiaries: "Creatures",
  fights: "Whole fights",
  printing: "Printing",
  design: "Tuning and review",
  sheets: "Sheets",
  wording: "Wording",
  method: "Method",
  commands: "Commands",
  licences: "Licences",
};

export function manual(): Plugin {
  const id = "virtual:manual";
  return {
    name: "manual",
    resolveId: (wanted) => (wanted === id ? `\0${id}` : undefined),
    load(wanted) {
      if (wanted !== `\0${id}`) return undefined;
      const pages = Object.entries(PAGES).map(([name, title]) => {
        const html = toHtml(name, readFileSync(inProject(`docs/${name}.md`), "utf8"));
        return { name, title, html: name === "licences" ? html + licences() : html };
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
        [folder.replace("node_modules/", ""), inProject(`workbench/${folder}/LICENSE`)] as const,
    );
  const texts = [...own, ...bundled].map(([name, path]) => {
    const text = escaped(readFileSync(path, "utf8"));
    return `<details><summary>${name}</summary><pre class="licence">${text}</pre></details>`;
  });
  return `<h3>The notices and licences in full</h3>${texts.join("")}`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}
