import { useState } from "preact/hooks";

import { Button } from "../controls/button";
import { useReply } from "../core/use-reply";
import { textsFor } from "../rule/current";
import { called } from "../rule/titles";
import { addBeside } from "../work/comparison";
import { headOfFamily, newVariant, variantsOf } from "../work/family";
import { view } from "../work/view";
import { Answer } from "./answer";
import { FamilyGrid } from "./family-grid";
import { Bar } from "./settings";
import { Standings, StandingsSettings, ToMap } from "./standings";

/** The variants of one rule in a grid, and their standings against it. */
export function FamilyTab() {
  const parent = headOfFamily(view.value.rule);
  const variants = variantsOf(parent).map(({ name }) => name);
  const files = textsFor([parent, ...variants]);
  const asked = useReply({ call: "family", parent, variants, files });
  const [added, setAdded] = useState("");
  const addVariant = (button: HTMLElement) => {
    const variant = newVariant(parent);
    // Its row takes a moment to come, and a space in its name would press the button again.
    button.blur();
    setAdded(variant.name);
    addBeside(variant, parent);
  };
  return (
    <>
      <div class="family">
        <p class="lead">
          The variants of <b>{called(parent)}</b>, such as priests’ orders. An empty cell follows
          it. The crosshair in a cell gives it something against one kind of creature.
        </p>
        <Answer asked={asked} isQuiet>
          {(family) => <FamilyGrid family={family} added={added} />}
        </Answer>
        <Button
          text="Add a variant"
          icon="plus"
          class="quiet add"
          onClick={(event) => addVariant(event.currentTarget)}
        />
      </div>
      {variants.length > 0 && (
        <>
          <Bar>
            <StandingsSettings />
          </Bar>
          <Standings
            fields={{ rules: [parent, ...variants] }}
            name="family"
            action={(row) => <ToMap row={row} baseline={parent} />}
          />
        </>
      )}
    </>
  );
}
