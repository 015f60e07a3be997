// The core says what each line of the form holds. This only draws it.

import { Fragment } from "preact";
import { useRef, useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { Menu } from "../controls/fields";
import { keepFocusNear } from "../controls/focus";
import type { FormLine, FormPiece } from "../core/types";
import { complain } from "../work/notices";
import { Blank, Refused } from "./blanks";
import { edit } from "./current";

function fill(label: string, text: string): void {
  edit({ do: "fill", label, text }).catch(complain);
}

/** A line keeps its place, and so the keyboard's focus, while others come and go. */
export function keyOf({ pieces }: FormLine): string {
  return pieces.map(labelOf).find(Boolean) ?? JSON.stringify(pieces);
}

function labelOf(piece: FormPiece): string | undefined {
  return "label" in piece ? piece.label : undefined;
}

export function Lines({ lines }: { lines: FormLine[] }) {
  return (
    <>
      {lines.map((line) => (
        <Line key={keyOf(line)} line={line} />
      ))}
    </>
  );
}

export function Line({ line: { pieces, is_aside } }: { line: FormLine }) {
  if (pieces.length === 0) return null;
  const isOnlyAButton = pieces.every((piece) => piece.is === "add");
  return (
    <div class={isOnlyAButton ? "additions" : is_aside ? "sentence minor" : "sentence"}>
      {pieces.map((piece, at) => (
        <Fragment key={labelOf(piece) ?? at}>
          <Piece piece={piece} />{" "}
        </Fragment>
      ))}
      {pieces.map(
        (piece) => piece.is === "blank" && <Refused key={piece.label} label={piece.label} />,
      )}
    </div>
  );
}

function Piece({ piece }: { piece: FormPiece }) {
  switch (piece.is) {
    case "words":
      return <>{piece.text}</>;
    case "name":
      return <code>{piece.text}</code>;
    case "blank":
      return <Blank blank={piece} />;
    case "menu":
      return (
        <Menu
          label={piece.label}
          value={piece.chosen}
          choices={piece.options.map((option) => [option, option])}
          onChange={(option) => fill(piece.label, option)}
        />
      );
    case "add":
      return <Offers {...piece} />;
    case "remove":
      return (
        <IconButton icon="close" label={piece.label} isOnce onClick={() => fill(piece.label, "")} />
      );
  }
}

/** A button that unfolds a row of things to add. */
function Offers({ label, words, options }: Extract<FormPiece, { is: "add" }>) {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const shown = words || "More";
  const close = () => {
    setOpen(false);
    opener.current?.focus();
  };
  const add = (option: string) => {
    close();
    keepFocusNear(opener.current);
    fill(label, option);
  };
  return (
    <>
      <Button
        text={shown}
        icon="plus"
        ref={opener}
        class={words ? "quiet add" : "quiet add faint"}
        aria-label={shown === label ? label : `${shown}: ${label}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      />
      {isOpen && (
        <div
          class="offers actions"
          role="group"
          aria-label={label}
          onKeyDown={(event) => event.key === "Escape" && close()}
        >
          {options.map((option) => (
            <Button text={option} key={option} onClick={() => add(option)} />
          ))}
        </div>
      )}
    </>
  );
}
