// The view that the page opens with, when its address has none.

import { rules } from "./lists";
import { receive } from "./receive";
import { fromJsonText } from "./schema";
import { files, shelve, unsaved } from "./shelf";
import { recall, remember } from "./storage";
import { upgradeView } from "./version-1";
import { readView, type View } from "./view";

const KEY = "view-2";
const KEY_OF_VERSION_1 = "view";

export function rememberView(shown: View): void {
  remember(KEY, JSON.stringify(shown));
}

export function lastView(): View {
  upgradeStoredView();
  return readView(fromJsonText(recall(KEY)));
}

/** The old view stays in storage until its rule has been stored with what was typed there. */
function upgradeStoredView(): void {
  const old = recall(KEY_OF_VERSION_1);
  if (old === null) return;
  const { view, ofRule } = upgradeView(fromJsonText(old));
  const rule = files.value.get(view.rule) ?? rules.value[0];
  if (!rule) return;
  // An old page that is still in use may have left a second set, which must not replace the first.
  if (rule.sheet ?? rule.goal) receive([{ ...rule, ...ofRule }]);
  else shelve(rule.name, { ...rule, ...ofRule });
  rememberView(view);
  if (unsaved.value.size === 0) remember(KEY_OF_VERSION_1, null);
}
