import { MenuField, TextField } from "../controls/fields";
import { foes } from "../rule/profile";
import { comparison, ofBooklet, ranked } from "../work/comparison";
import { CELLS, Pages, PaperSettings } from "./pages";
import { given, grid, question } from "./questions";
import { Bar, GridSettings } from "./settings";
import { Ticks } from "./standings-tab";

/** A handout for each rule that is ticked, and one screen for the referee. */
export function BookletTab() {
  const rules = ranked();
  const shown = grid();
  const booklet = question("booklet", {
    rules,
    cells: ofBooklet("cells").value,
    title: given(ofBooklet("title").value),
    credit: given(ofBooklet("credit").value),
    // With no list, each rule has the rows that suit it.
    grid: foes.value === "rows" ? { ...shown, creatures: {} } : shown,
  });
  const name = comparison.value.title.trim() || "booklet";
  return (
    <>
      <Bar>
        <GridSettings />
        <MenuField label="Show" {...ofBooklet("cells")} choices={CELLS} />
        <PaperSettings of={ofBooklet} />
      </Bar>
      <Ticks />
      {rules.length === 0 ? (
        <p class="lead answer">Tick the rules to print.</p>
      ) : (
        <Pages question={booklet} of={ofBooklet} noun="booklet" name={name}>
          <TextField label="The screen’s title" {...ofBooklet("title")} size={20} />
          <TextField label="A line for the footer" {...ofBooklet("credit")} size={20} />
        </Pages>
      )}
    </>
  );
}
