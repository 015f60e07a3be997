import { show, view } from "../work/view";
import { Answer } from "./answer";
import { Words } from "./blocks";
import { Matrix } from "./matrix";
import { grid, question, tableGrid, useAnswer } from "./questions";
import { Bar, GridSettings, OtherSetting } from "./settings";
import { TableTakeAway } from "./take-away";

/** The roll needed, and how that compares with the book. */
export function TableTab() {
  const table = question("table", { rules: [view.value.rule], shaded: true, ...tableGrid() });
  return (
    <>
      <Bar>
        <GridSettings offersOwnRows />
        <OtherSetting />
      </Bar>
      <div class="rolls">
        <Matrix table={table}>
          <Verdict />
          <TableTakeAway table={table} name="table" />
        </Matrix>
      </div>
    </>
  );
}

/** The table is what the designer is watching, so it gets a head start. */
const AFTER_THE_TABLE_MS = 120;

function Verdict() {
  const { rule, other } = view.value;
  const options = { rules: [other, rule], metric: ["success"], engine: "quickest", ...grid() };
  const asked = useAnswer(question("compare", options), AFTER_THE_TABLE_MS);
  return (
    <Answer asked={asked} isQuiet>
      {({ blocks }) => (
        <p class="verdict">
          <Words rich={blocks.find((block) => block.block === "paragraph")?.content ?? []} />{" "}
          <button type="button" class="link" onClick={() => show({ tab: "compare" })}>
            See where they differ
          </button>
        </p>
      )}
    </Answer>
  );
}
