import { type Choices, MenuField } from "../controls/fields";
import { ofView, type View, view } from "../work/view";
import { Matrix } from "./matrix";
import { fightGrid, question } from "./questions";
import { Bar, FightSettings, GridSettings, MeasureSetting, metric } from "./settings";
import { TableTakeAway } from "./take-away";

const STYLES: Choices<View["chances"]> = [
  ["percent", "Whole numbers"],
  ["decimals", "Two decimals"],
  ["fraction", "Fractions"],
];

/** Any measure, as a heat map. */
export function ChancesTab() {
  const { rule, chances } = view.value;
  const table = question("table", {
    rules: [rule],
    metric: [metric()],
    cells: chances === "fraction" ? "fraction" : "percent",
    decimals: chances === "decimals" ? 2 : 0,
    grid: fightGrid(),
  });
  return (
    <>
      <Bar>
        <MeasureSetting of="metric" />
        <MenuField label="Shown as" {...ofView("chances")} choices={STYLES} />
        <GridSettings />
        <FightSettings />
      </Bar>
      <Matrix table={table}>
        <TableTakeAway table={table} name="chances" />
      </Matrix>
    </>
  );
}
