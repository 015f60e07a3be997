import type { ComponentChildren } from "preact";

import { Button } from "./button";
import type { Choices } from "./fields";

interface Props<Tab extends string> {
  id: string;
  label: string;
  tabs: Choices<Tab>;
  chosen: Tab;
  onChoose: (tab: Tab) => void;
  /** What stands at the end of the row of tabs. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Tabs<Tab extends string>({
  id,
  label,
  tabs,
  chosen,
  onChoose,
  tools,
  children,
}: Props<Tab>) {
  const move = (event: KeyboardEvent) => {
    const at = tabs.findIndex(([tab]) => tab === chosen);
    const places: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const place = places[event.key];
    const next = place === undefined ? undefined : tabs.at(place % tabs.length)?.[0];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`${id}-${next}`)?.focus();
  };
  return (
    <>
      <div class="tab-row">
        <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
          {tabs.map(([tab, name]) => (
            <Button
              text={name}
              key={tab}
              id={`${id}-${tab}`}

              role="tab"
              aria-selected={tab === chosen}
              aria-controls={id}
              tabIndex={tab === chosen ? 0 : -1}
              onClick={() => onChoose(tab)}
            />
          ))}
        </div>
        {tools}
      </div>
      <div
        key={chosen}
        id={id}
        class="tab-panel"
        role="tabpanel"
        aria-labelledby={`${id}-${chosen}`}
      >
        {children}
      </div>
    </>
  );
}
