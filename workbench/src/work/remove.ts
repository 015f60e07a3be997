import { batch } from "@preact/signals";

import type { WorkFile } from "./file";
import { tell } from "./notices";
import { receive } from "./receive";
import { changeAll, reveal } from "./undo";

/** Deletes files, and offers to bring back those very ones, whatever has been done since. */
export function remove(gone: readonly WorkFile[], called: string): void {
  changeAll(gone.map(({ name }) => [name, undefined]));
  const bringBack = () =>
    batch(() => {
      const names = receive(gone);
      reveal(names.get(gone[0]?.name ?? "") ?? "");
    });
  tell({ text: `Deleted ${called}.`, action: { label: "Undo", run: bringBack } });
}
