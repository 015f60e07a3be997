import { making } from "../answers/take-away";
import { keepingFocus } from "../controls/focus";
import { IconButton } from "../controls/icon";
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
          <button type="button" onClick={keepingFocus(work.stop)}>
            Stop
          </button>
        </div>
      )}
      {notices.value.map((notice) => (
        <div key={notice.text} class={notice.isTrouble ? "notice trouble" : "notice"}>
          <p>
            <Quoting text={notice.text} />
          </p>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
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
      <button type="button" class="primary" onClick={saveEverything}>
        Save my work as a file
      </button>
    </div>
  );
}
