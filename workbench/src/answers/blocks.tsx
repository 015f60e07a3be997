// Draws the core's documents. Their text only ever becomes text nodes.

import type { List, Rich, Sheet, ShownBlock } from "../core/types";
import { Figures, type Holding } from "./figures";
import { Picture } from "./picture";

export function Blocks({ blocks }: { blocks: readonly ShownBlock[] }) {
  return (
    <>
      {blocks.map((block, at) => (
        <OneBlock key={at} block={block} />
      ))}
    </>
  );
}

function OneBlock({ block }: { block: ShownBlock }) {
  if ("svg" in block) return <Picture {...block} class="chart" />;
  switch (block.block) {
    case "heading":
      return <h2>{block.content}</h2>;
    case "subheading":
      return <h3>{block.content}</h3>;
    case "paragraph":
      return (
        <p>
          <Words rich={block.content} />
        </p>
      );
    case "list":
      return <Items list={block.content} />;
    case "table":
      return <Figures table={block.content} />;
    case "sheet":
      return (
        <>
          <SheetTitle sheet={block.content} />
          <Key sheet={block.content} />
          <Matrices sheet={block.content} />
          <Legend sheet={block.content} />
        </>
      );
  }
}

export function Words({ rich }: { rich: Rich }) {
  return (
    <>
      {rich.map(({ text, bold, italic, link }, at) => {
        const leaning = italic ? <em>{text}</em> : text;
        const styled = bold ? <strong>{leaning}</strong> : leaning;
        return link && /^https?:\/\//i.test(link) ? (
          <a key={at} href={link} target="_blank" rel="noreferrer">
            {styled}
          </a>
        ) : (
          styled
        );
      })}
    </>
  );
}

function Items({ list }: { list: List }) {
  const items = list.items.map((item, at) => (
    <li key={at}>
      <Words rich={item.text} />
      {item.under.map((under, place) => (
        <Items key={place} list={under} />
      ))}
    </li>
  ));
  return list.start === null ? <ul>{items}</ul> : <ol start={list.start}>{items}</ol>;
}

export function SheetTitle({ sheet }: { sheet: Sheet }) {
  return (
    <>
      {sheet.title && <h2 class="sheet-title">{sheet.title}</h2>}
      {sheet.subtitle && <p class="subtitle">{sheet.subtitle}</p>}
    </>
  );
}

function Terms(props: { terms: Sheet["legend"]; class: string }) {
  if (props.terms.length === 0) return null;
  return (
    <dl class={props.class}>
      {props.terms.map(([term, meaning], at) => (
        <div key={at}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Key({ sheet }: { sheet: Sheet }) {
  return <Terms terms={sheet.legend.slice(0, sheet.key_lines)} class="key" />;
}

export function Matrices({ sheet, holding }: { sheet: Sheet; holding?: Holding }) {
  return (
    <>
      {sheet.groups.flat().map((table, at) => (
        <Figures key={at} table={table} isMatrix holding={holding} />
      ))}
    </>
  );
}

export function Legend({ sheet }: { sheet: Sheet }) {
  return (
    <>
      <Terms terms={sheet.legend.slice(sheet.key_lines)} class="legend" />
      <Blocks blocks={sheet.text} />
      {sheet.side_tables.map((table, at) => (
        <Figures key={at} table={table} />
      ))}
      <Blocks blocks={sheet.example} />
      <SmallPrint lines={sheet.footer} />
    </>
  );
}

export function SmallPrint({ lines }: { lines: readonly string[] }) {
  return (
    <div class="small-print">
      {lines.map((line, at) => (
        <p key={at}>{line}</p>
      ))}
    </div>
  );
}
