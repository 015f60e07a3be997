import { useState } from "preact/hooks";

import { Answers } from "../answers/answers";
import { Button, IconButton } from "../controls/button";
import { CopyByHand } from "../controls/clipboard";
import { Icon, type IconName } from "../controls/icon";
import { RulePane } from "../rule/rule-pane";
import { hasBackup } from "../work/backup";
import { redo, redoable, undo, undoable } from "../work/undo";
import { Help } from "./help";
import { Notices, StorageWarning } from "./notices";
import { chooseFiles } from "./open";
import { saveEverything, Share } from "./share";
import { switchTheme } from "./theme";

export function App() {
  // A narrow screen has room for one side at a time.
  const [side, setSide] = useState<"rule" | "answers">("answers");
  const skip = () => document.getElementById("answers")?.focus();
  return (
    <>
      <Masthead onSkip={skip} />
      <StorageWarning />
      <main class={`showing-${side}`}>
        <RulePane />
        <Answers />
      </main>
      <nav class="sides" aria-label="Sides of the workbench">
        <Button
          text="Write the rule"
          aria-pressed={side === "rule"}
          onClick={() => setSide("rule")}
        />
        <Button
          text="See the odds"
          aria-pressed={side === "answers"}
          onClick={() => setSide("answers")}
        />
      </nav>
      <Notices />
      <CopyByHand />
    </>
  );
}

function Masthead({ onSkip }: { onSkip: () => void }) {
  const [dialog, setDialog] = useState<"share" | "help" | undefined>(undefined);
  const close = () => setDialog(undefined);
  return (
    <header class="masthead">
      <Button text="Skip to the odds" class="skip primary" onClick={onSkip} />
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <rect x="1" y="1" width="22" height="22" rx="5" />
          <path d="M12 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2z" />
        </svg>
        turnodds
      </h1>
      <p>Write a rule for turning undead, and see its odds as you type.</p>
      <div class="tools">
        {!hasBackup.value && (
          <button
            type="button"
            class="quiet unsaved"
            aria-label="No backup: save all my work as a file"
            title="Only this browser has your latest changes, and a browser may clear its storage. Save all your work as a file."
            onClick={saveEverything}
          >
            <Icon name="download" /> <span>No backup</span>
          </button>
        )}
        <IconButton
          icon="undo"
          label="Undo"
          disabled={undoable.value.length === 0}
          onClick={undo}
        />
        <IconButton
          icon="redo"
          label="Redo"
          disabled={redoable.value.length === 0}
          onClick={redo}
        />
        <Tool icon="open" label="Open" onClick={chooseFiles} />
        <Tool icon="share" label="Share" onClick={() => setDialog("share")} />
        <Tool icon="help" label="Help" onClick={() => setDialog("help")} />
        <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
      </div>
      {dialog === "share" && <Share onClose={close} />}
      {dialog === "help" && <Help onClose={close} />}
    </header>
  );
}

function Tool({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet" aria-label={label} onClick={onClick}>
      <Icon name={icon} /> <span>{label}</span>
    </button>
  );
}
