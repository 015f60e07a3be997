import { useLayoutEffect, useRef, useState } from "preact/hooks";
import pages from "virtual:manual";

import { Button } from "../controls/button";
import { Dialog } from "../controls/dialog";

export function Help({ onClose }: { onClose: () => void }) {
  const [place, setPlace] = useState({ name: pages[0]?.name, heading: "" });
  const page = pages.find(({ name }) => name === place.name);
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const heading = article.current?.querySelector(`[data-heading="${CSS.escape(place.heading)}"]`);
    (heading ?? article.current)?.scrollIntoView();
  }, [place]);
  // The address belongs to the view, so the manual's links are followed here.
  const follow = (event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.dataset.page === undefined) return;
    event.preventDefault();
    article.current?.focus({ preventScroll: true });
    setPlace({ name: link.dataset.page, heading: link.dataset.to ?? "" });
  };
  return (
    <Dialog title="Help" size="large" onClose={onClose}>
      <div class="help">
        <nav aria-label="The manual">
          {pages.map(({ name, title }) => (
            <Button
              text={title}
              key={name}

              class="quiet"
              aria-current={name === place.name}
              onClick={() => setPlace({ name, heading: "" })}
            />
          ))}
        </nav>
        <article
          class="document"
          ref={article}
          tabIndex={-1}
          onClick={follow}
          dangerouslySetInnerHTML={{ __html: page?.html ?? "" }}
        />
      </div>
    </Dialog>
  );
}
