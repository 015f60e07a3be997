import type { InputControl } from "../core/types";

/** Values of an input that are worth trying, around the one that it has. */
export function valuesToTry({ text, widget }: InputControl): string {
  if (widget.is === "switch") return "false,true";
  if (widget.is === "choice") return widget.choices.join(",");
  const least = Number(widget.least ?? -Infinity);
  const most = Number(widget.most ?? Infinity);
  const now = Math.trunc(Number(text));
  // A default that is a formula, such as all the creatures, has no neighbours.
  if (Number.isNaN(now)) {
    return [1, 2, 3, 5, 10].filter((value) => least <= value && value <= most).join(",");
  }
  return `${Math.max(now - 3, least)}..${Math.min(now + 3, most)}`;
}
