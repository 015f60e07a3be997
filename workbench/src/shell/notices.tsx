import { making } from "../answers/take-away";
import { Button, IconButton } from "../controls/button";
import { keepingFocus } from "../controls/focus";
import { Quoting } from "../controls/message";
import { dismiss, notices } from "../work/notices";
import { unsaved } from "../work/shelf";
import { saveEverything } from "./share";

export function Notices() {
  const work = making.value;
  return (
    <div class="notices" role="status">
      {work && (
        <div class="notice slow">
          <p>Making {work.name}…</p>
          <progress aria-label="Progress" value={work.progress || undefined} />
          <Button text="Stop" onClick={keepingFocus(work.stop)} />
        </div>
      )}
      {notices.value.map((notice) => (
        <div key={notice.text} class={notice.isTrouble ? "notice trouble" : "notice"}>
          <p>
            <Quoting text={notice.text} />
          </p>
          {notice.action && (
            <Button
              text={notice.action.label}
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            />
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

export function StorageWarning() {
  const [trouble] = unsaved.value.values();
  if (!trouble) return null;
  return (
    <div class="banner trouble storage" role="alert">
      <p>
        {trouble === "full"
          ? "This browser’s storage is full"
          : "This browser does not allow storage"}
        , so your changes will be lost when you close the tab.
      </p>
      <Button text="Save my work as a file" class="primary" onClick={saveEverything} />
    </div>
  );
}
