import "./style/index.css";

import { effect } from "@preact/signals";
import { render } from "preact";

import firstRule from "../starters/first-rule.toml?raw";
import { callForBytes } from "./core/core";
import { keepForm, rule } from "./rule/current";
import { loadCatalogue } from "./rule/gallery";
import { keepProfile, profile } from "./rule/profile";
import { App } from "./shell/app";
import { acceptUndoKeys } from "./shell/keys";
import { acceptDrops } from "./shell/open";
import { applyTheme } from "./shell/theme";
import { keepAddress, openAddress } from "./work/address";
import { noteBackup } from "./work/backup";
import { keepComparison } from "./work/comparison";
import { freeName, isRule } from "./work/file";
import { ruleChoices, rules } from "./work/lists";
import { keepScopes } from "./work/scope-on-show";
import { files, isTaken, openShelf, shelve, unsaved } from "./work/shelf";
import { note, undoable } from "./work/undo";
import { show, view } from "./work/view";

/** Whatever is deleted or undone, a rule stays on show, and the view names no missing file. */
function keepViewWhole(): void {
  effect(() => {
    const { foes, other, subject } = view.value;
    const isMissing = (name: string) => name.includes(".") && !files.value.has(name);
    if (isMissing(foes)) show({ foes: "classic" });
    if (isMissing(other)) show({ other: "bx" });
    if (isMissing(subject)) show({ subject: "" });
    if (rule.value && isRule(rule.value.name)) return;
    const name = rules.value[0]?.name ?? freeName("my-rule.toml", isTaken);
    // The first rule is nobody's work yet.
    if (files.value.size === 0) noteBackup();
    if (!files.value.has(name)) shelve(name, { name, text: firstRule });
    show({ rule: name });
  });
}

applyTheme();
openShelf((name, before) => note([[name, before]], "another tab"));
await openAddress();
undoable.value = [];
keepViewWhole();
keepAddress();
keepForm();
keepProfile();
keepComparison();
keepScopes();
acceptDrops();
acceptUndoKeys();
effect(() => {
  const title = ruleChoices.value.find(([name]) => name === view.value.rule)?.[1];
  document.title = `${title ?? ""} · turnodds`;
});
addEventListener("beforeunload", (event) => {
  if (unsaved.value.size > 0 && undoable.value.length > 0) event.preventDefault();
});

const app = document.getElementById("app");
app?.replaceChildren();
if (app) render(<App />, app);
// The gallery's rules are read last, so that they do not hold up the first table.
const stopWaiting = effect(() => {
  if (!profile.value) return;
  stopWaiting();
  loadCatalogue();
});

// For the tests, which put the command line's questions to this very core.
Object.assign(globalThis, { turnodds: { callForBytes } });
