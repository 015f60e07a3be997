import { useEffect, useState } from "preact/hooks";

import { Button } from "../controls/button";
import { copy } from "../controls/clipboard";
import { Dialog } from "../controls/dialog";
import { linkToView, parcelOnShow } from "../work/address";
import { noteBackup } from "../work/backup";
import { download } from "../work/download";
import { stem } from "../work/file";
import { complain } from "../work/notices";
import { toJson } from "../work/parcel";
import { files } from "../work/shelf";
import { view } from "../work/view";

export function saveEverything(): void {
  download(
    "all-my-work.turnodds.json",
    toJson({ files: [...files.value.values()], view: view.value }),
  );
  noteBackup();
}

export function Share({ onClose }: { onClose: () => void }) {
  const saveThis = () => download(`${stem(view.value.rule)}.turnodds.json`, toJson(parcelOnShow()));
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="stack">
        <h3>As a link</h3>
        <Link />
        <h3>As a file</h3>
        <p>Whoever gets it drops it on their own workbench. It also serves as a backup.</p>
        <div class="actions">
          <Button text="This rule and view" icon="download" onClick={saveThis} />
          <Button text="All my work" icon="download" onClick={saveEverything} />
        </div>
      </div>
    </Dialog>
  );
}

function Link() {
  const [link, setLink] = useState<string | undefined>("");
  const [isCopied, setCopied] = useState(false);
  useEffect(() => void linkToView().then(setLink, complain), []);
  if (link === undefined) return <p>This is too much for a link. Send it as a file.</p>;
  const copyLink = () => void copy(Promise.resolve(link)).then(setCopied, complain);
  return (
    <>
      <p>
        The link itself holds this view, and the rules and creatures that it shows. Nothing is
        uploaded.
        {location.protocol === "file:" &&
          " It points at the workbench on your own disk, so for a friend, send a file."}
      </p>
      <div class="link-row">
        <input
          type="text"
          readOnly
          aria-label="The link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button
          text={isCopied ? "Copied" : "Copy link"}
          icon="copy"
          class="primary"
          aria-live="polite"
          onClick={copyLink}
        />
      </div>
    </>
  );
}
