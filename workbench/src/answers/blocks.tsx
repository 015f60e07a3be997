// Draws the core's documents. Their text only ever becomes text nodes.

import type { Block, List, Rich, Sheet } from "../core/document";
import { Figures, type Holding } from "./figures";
import { Picture } from "./picture";

interface Props {
  blocks: readonly Block[];
  holding?: Holding;
}

export function Blocks({ blocks, holding }: Props) {
  return (
    <>
      {blocks.map((block, at) => (
        <OneBlock key={at} block={block} holding={holding} />
      ))}
    </>
  );
}

function OneBlock({ block, holding }: { block: Block; holding?: Holding }) {
  switch (block.block) {
    case "heading":
      return <h2>{block.content}</h2>;
    case "subheading":
      return <h3>{block.content}</h3>;
    case "verbatim":
      return <pre>{block.content}</pre>;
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
    case "picture":
      return <Picture {...block.content} class="chart" />;
    case "sheet":
      return (
        <>
          <Matrices sheet={block.content} holding={holding} />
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

export function Matrices({ sheet, holding }: { sheet: Sheet; holding?: Holding }) {
  return (
    <>
      {sheet.title && <h2 class="sheet-title">{sheet.title}</h2>}
      {sheet.subtitle && <p class="subtitle">{sheet.subtitle}</p>}
      {sheet.groups.flat().map((table, at) => (
        <Figures key={at} table={table} isMatrix holding={holding} />
      ))}
    </>
  );
}

export function Legend({ sheet }: { sheet: Sheet }) {
  return (
    <>
      {sheet.legend.length > 0 && (
        <dl class="legend">
          {sheet.legend.map(([term, meaning], at) => (
            <div key={at}>
              <dt>{term}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      )}
      <Blocks blocks={sheet.text} />
      {sheet.side_tables.map((table, at) => (
        <Figures key={at} table={table} />
      ))}
      <Blocks blocks={sheet.example} />
      <div class="small-print">
        {sheet.footer.map((line, at) => (
          <p key={at}>{line}</p>
        ))}
      </div>
    </>
  );
}
