// Made from the core's types by src/web/types.rs. Do not edit.

export type BestiaryChoice = {
/**
 * A CSV, TSV, xlsx, ods, JSON, YAML or Markdown file, or `classic`. Its creatures replace --hd and --turn
 */
bestiary: string | null,
/**
 * Take the rows or tiers of the rule's own table as the creatures
 */
own_rows_of: string | null,
/**
 * Keep only this creature; repeat it for several
 */
creature: Array<string>,
/**
 * Keep only the rows with this value, as in type=undead
 */
where: Array<[string, string]>,
/**
 * Read something from a column with another heading, as in save=save_wis
 */
column: Array<[string, string]>,
/**
 * The headings of further columns, which a sheet prints as they are.
 */
stats: Array<string>,
/**
 * Stop at a row that cannot be read, instead of skipping it
 */
strict: boolean,
/**
 * A mixed group, as in "6 skeleton, 2 wraith" or "3x4**"
 */
against: string | null, };

export type BlankKind = "formula" | "word" | "prose";

export type Block = { "block": "heading", "content": string } | { "block": "subheading", "content": string } | { "block": "paragraph", "content": Rich } | { "block": "list", "content": List } | { "block": "table", "content": Tabular } | { "block": "sheet", "content": Sheet };

export type BookletQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>,
/**
 * What each cell shows [default: target]
 */
cells: Shown | null,
/**
 * Merge neighbouring columns that play the same, as in 5–7 and 11+. Rows always are
 */
merge: boolean,
/**
 * Leave these parts off
 */
without: Array<Usual>,
/**
 * Your own title for the screen
 */
title: string | null,
/**
 * A line of your own for each footer
 */
credit: string | null, grid: GridChoice, engine: EngineChoice, };

export type CallReply = { "call": "catalogue", "reply": Catalogue } | { "call": "form", "reply": ShownForm } | { "call": "edit", "reply": string } | { "call": "edit_variant", "reply": string } | { "call": "profile", "reply": Profile } | { "call": "changes", "reply": Array<RuleChange> } | { "call": "family", "reply": Family } | { "call": "split", "reply": Array<Array<string>> } | { "call": "find_table", "reply": PastedTable } | { "call": "read_table", "reply": TableReading } | { "call": "decode", "reply": string | null } | { "call": "vet_font", "reply": null } | { "call": "show", "reply": ShownAnswer } | { "call": "preview", "reply": string } | { "call": "tabs", "reply": string } | { "call": "write", "reply": Array<Diagnostic> };

export type Catalogue = { starters: Array<Template>, built_in: Array<Template>, examples: Array<Template>,
/**
 * The keys that may stand under each heading.
 */
keys: Array<[string, Array<Word>]>,
/**
 * The names and functions that any formula may use.
 */
words: Array<Word>, };

export type ChartQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>, kind: Drawing, metric: MetricChoice,
/**
 * The axis that goes down a map, or that has a curve for each value
 */
rows: string | null,
/**
 * The axis that goes across [default: level]
 */
columns: string | null,
/**
 * Your own title
 */
title: string | null, grid: GridChoice, engine: EngineChoice, };

export type CompareQuestion = {
/**
 * The others are compared with the first.
 */
rules: Array<string>,
/**
 * The widest gap that counts as equivalent, in percentage points [default: 5]
 */
tolerance: number | null,
/**
 * Exit with 1 unless every verdict is identical or equivalent
 */
check: boolean,
/**
 * Give the signed gap for each value of this axis, such as level
 */
by: string | null,
/**
 * Whether to work out worth in levels for the headline, even between two rules.
 */
worth: boolean, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

export type Contents = string | Array<number>;

export type DefinedName = { name: string, section: Section, about: string | null, };

export type Diagnostic = { kind: Severity, cause: string, span: Location | null, notes: Array<string>, help: string | null,
/**
 * The likeliest first.
 */
mends: Array<Mend>,
/**
 * The same with no key of the file, if this has any.
 */
in_form?: Diagnostic, };

export type DiceQuestion = {
/**
 * A formula, such as 4d6kh3 or max(0, 2d6 - 7)
 */
formula: string,
/**
 * More formulas, to compare with it
 */
others: Array<string>,
/**
 * Give exact fractions too
 */
fractions: boolean, grid: GridChoice, engine: EngineChoice, };

export type Drawing = "heat" | "curves" | "difference";

export type DrawnChart = { title: string, svg: string, };

export type Edit = { "do": "fill", label: string, text: string, } | { "do": "set", settings: Array<[string, string]>, } | { "do": "add_input",
/**
 * As a designer or a list's heading spells it.
 */
name: string, is_creatures: boolean,
/**
 * Its default, or else the words that it may be.
 */
values: Array<string>, } | { "do": "add_value", name: string, } | { "do": "add_table", name: string, } | { "do": "tabulate", name: string, rows: Array<Array<string>>, } | { "do": "remove_table", name: string, } | { "do": "rename_outcome", section: Section, name: string, to: string, } | { "do": "move_outcome", section: Section, name: string,
/**
 * 1 for a place later, and -1 for a place earlier.
 */
by: number, } | { "do": "remove_outcome", section: Section, name: string, };

export type EngineChoice = {
/**
 * [default: both for report, sweep and compare; elsewhere exact, simulating what is too large]
 */
engine: EngineName | null,
/**
 * Trials in each cell [default: 100,000]
 */
trials: number | null,
/**
 * Instead of --trials: enough that any chance is within this many points, 95% of the time
 */
precision: number | null,
/**
 * Another seed gives other dice [default: 1]
 */
seed: number | null, };

export type EngineName = "exact" | "simulate" | "both" | "quickest";

/**
 * What stands at one row and column. A string makes a plain one.
 */
export type Entry = { text: string,
/**
 * What a spreadsheet holds in place of the text: the figure before it was rounded, in the
 * text's own unit, so 41.67 for both `42` and `42%`. `None` for `T` or `4+`.
 */
number?: number, tone: Tone,
/**
 * How strongly to colour it: from 0 to 1 for a chance or an amount, and from -1 to 1 for a
 * difference.
 */
share?: number,
/**
 * The index of the grid's cell that it stands for.
 */
cell?: number, };

export type Extra = "rule" | "example" | "tables" | "all" | "command";

export type Family = { columns: Array<FamilyColumn>, rows: Array<FamilyRow>, };

export type FamilyCell = {
/**
 * Empty where it follows the parent.
 */
value: string,
/**
 * Kinds of creature, each with its value, or with a signed number that is added.
 */
against: Array<[string, string]>, };

export type FamilyColumn = { name: string, about: string | null,
/**
 * The parent's value.
 */
inherited: string,
/**
 * The only values that it takes, each with its label, or none if it takes any number.
 */
choices: Array<[string, string]>, };

export type FamilyRow = { rule: string, title: string,
/**
 * One for each column.
 */
cells: Array<FamilyCell>,
/**
 * Whether its file says more than the grid shows.
 */
has_more: boolean, };

export type Files = { [key in string]: Contents };

export type FitQuestion = {
/**
 * The rule to adjust
 */
rule: string,
/**
 * The rule to come close to, or a .csv, .xlsx or .ods file with a matrix of percentages
 */
to: string | null,
/**
 * Whether that matrix was typed into a page, so that messages name no file.
 */
typed: boolean,
/**
 * The chance that you want, in percent. It reads `base`, which is BASE's chance, and level, turn, hd and the inputs
 */
aim: string | null,
/**
 * The axis that goes across the matrix [default: level]
 */
columns: string | null,
/**
 * What to try for one of RULE's inputs or values, as in bonus=-2..2 or roll=1d6,1d8; repeat it for several
 */
vary: Array<[string, string]>,
/**
 * The widest gap that counts as equivalent, in percentage points [default: 5]
 */
tolerance: number | null,
/**
 * What the winner's file is to call the rule's, if it will be in another folder.
 */
extends: string | null, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

export type FormBlank = { label: string, holds: BlankKind, text: string,
/**
 * What it means when it is empty.
 */
hint: string,
/**
 * The bytes of the rule's own file that hold it, so that a mistake there can be marked.
 */
span: { start: number, end: number, } | null, };

/**
 * Some lines that belong together.
 */
export type FormCard = { outcome: OutcomeHead | null,
/**
 * The input that they tell more of.
 */
input: string | null, lines: Array<FormLine>, };

export type FormLine = {
/**
 * Whether it only explains another.
 */
is_aside: boolean, pieces: Array<FormPiece>, };

export type FormPart = { topic: FormTopic,
/**
 * Whether a newcomer can do without it.
 */
is_folded: boolean, cards: Array<FormCard>, };

/**
 * A control's label is its own in the whole form, and is how an edit names it.
 */
export type FormPiece = { "is": "words", text: string, } | { "is": "name", text: string, } | { "is": "blank" } & FormBlank | { "is": "menu", label: string, chosen: string, options: Array<string>, } | { "is": "add", label: string, words: string, options: Array<string>, } | { "is": "remove", label: string, };

export type FormTopic = "title" | "rolls" | "outcomes" | "attempts" | "inputs" | "words" | "workings";

/**
 * Each axis has its VALUES as they were typed.
 */
export type GridChoice = {
/**
 * The priest's level [default: 1..14]
 */
level: string | null,
/**
 * The Turn number [default: 3..16, or each rule's own formula when --hd is given]
 */
turn: string | null,
/**
 * Hit Dice, also as books spell them: 2*, 5+1***, 1/2 [default: 1..12]
 */
hd: string | null,
/**
 * Special abilities [default: the asterisks of --hd]
 */
specials: string | null,
/**
 * How many creatures, or dice such as 3d4 to roll for it [default: 10]
 */
count: string | null,
/**
 * The most rounds [default: the rule's own limit]
 */
rounds: string | null,
/**
 * Play a fight of this many rounds, in which creatures come back when the rule says
 */
fight: string | null,
/**
 * Set an input of the rules that have it; several values make an axis
 */
set: Array<[string, string]>, creatures: BestiaryChoice, };

/**
 * An input, and its default.
 */
export type InputControl = { name: string, text: string, about: string | null, is_creatures: boolean, widget: Widget, span: { start: number, end: number, } | null, };

export type Item = { text: Rich,
/**
 * The lists that are indented under it.
 */
under: Array<List>, };

export type List = {
/**
 * The number of the first item, or `None` for bullets.
 */
start: number | null, items: Array<Item>, };

export type Location = {
/**
 * A file's name, or what stands for one, such as `the formula`.
 */
source: string,
/**
 * Counted in the source's text, once its line ends are `\n`.
 */
bytes: { start: number, end: number, }, };

/**
 * A change to the user's text that puts an error right.
 */
export type Mend = {
/**
 * A button's words, such as "Use 2d6".
 */
label: string,
/**
 * From the last in the text to the first, so that making one moves none of the rest.
 */
edits: Array<Replacement>, };

export type MetricChoice = Array<string>;

export type MetricOffer = { name: string, title: string, title_in_fight: string, is_chance: boolean, };

export type OddsQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>,
/**
 * Give exact fractions too
 */
fractions: boolean, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

export type OutcomeHead = { section: Section, name: string,
/**
 * What sheets call it.
 */
title: string, can_rise: boolean, can_sink: boolean, is_removable: boolean, };

export type PageCall = { "call": "catalogue", starters: { [key in string]: string }, examples: { [key in string]: string }, } | { "call": "form", rule: string, files: { [key in string]: string }, } | { "call": "edit", rule: string, files: { [key in string]: string }, edit: Edit,
/**
 * Whether another rule extends it, and so may use its names.
 */
has_variants: boolean, } | { "call": "edit_variant", text: string, edit: VariantEdit, } | { "call": "profile", rule: string, files: { [key in string]: string }, } | { "call": "changes", rule: string, files: { [key in string]: string }, } | { "call": "family", parent: string, variants: Array<string>, files: { [key in string]: string }, } | { "call": "split", text: string, } | { "call": "find_table", text: string, } | { "call": "read_table", rule: string, files: { [key in string]: string }, name: string, rows: Array<Array<string>>, } | { "call": "decode", name: string, bytes: Array<number>, } | { "call": "vet_font", name: string, setup: Setup, } | { "call": "show", question: Question, } | { "call": "preview", question: Question, setup: Setup, } | { "call": "tabs", question: Question, } | { "call": "write", question: Question, format: string, setup: Setup, };

/**
 * The inks that a page or a chart may use.
 */
export type Palette = "colour" | "grey" | "one-colour";

export type ParentText = { name: string, text: string, };

/**
 * A pasted table, without the text around it.
 */
export type PastedTable = { rows: Array<Array<string>>, left_out: Array<string>,
/**
 * Whether nothing showed where each heading ends.
 */
has_guessed_headings: boolean, };

export type Profile = { measures: Array<MetricOffer>, reads_turn: boolean,
/**
 * Whether it has rows or tiers of its own, which can be its creatures.
 */
has_rows: boolean,
/**
 * Whether a creature that its table does not name has no row of its own.
 */
needs_names: boolean, };

export type Question = {
/**
 * Every file that the command names.
 */
files: Files, } & ({ "command": "report" } & ReportQuestion | { "command": "odds" } & OddsQuestion | { "command": "sweep" } & SweepQuestion | { "command": "compare" } & CompareQuestion | { "command": "rank" } & RankQuestion | { "command": "table" } & TableQuestion | { "command": "booklet" } & BookletQuestion | { "command": "chart" } & ChartQuestion | { "command": "roll" } & RollQuestion | { "command": "dice" } & DiceQuestion | { "command": "spread" } & SpreadQuestion | { "command": "review" } & ReviewQuestion | { "command": "fit" } & FitQuestion | { "command": "rules" } & RulesQuestion | { "command": "survey" } & SurveyQuestion | { "command": "licences" });

export type RankQuestion = {
/**
 * The first is the baseline. One alone is set against a step of each of its inputs
 */
rules: Array<string>,
/**
 * Try each of these values of an input, alone
 */
vary: Array<[string, string]>, metric: MetricChoice,
/**
 * Your own title
 */
title: string | null, grid: GridChoice, engine: EngineChoice, };

export type Replacement = { span: Location,
/**
 * Ready to splice into the source, with any quotes that it needs there.
 */
text: string, };

export type ReportQuestion = {
/**
 * The others are compared with the first
 */
rules: Array<string>,
/**
 * The widest gap that counts as equivalent, in percentage points [default: 5]
 */
tolerance: number | null,
/**
 * Add a column of exact fractions to each rule's table
 */
fractions: boolean,
/**
 * The command that would make it again.
 */
made_with: string, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

export type ReviewQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rule: string,
/**
 * Exit with 1 if a higher level does worse, or a stronger creature is easier
 */
check: boolean, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

/**
 * A paragraph's text. A string makes a plain one, and spans can be collected into one.
 */
export type Rich = Array<StyledText>;

export type RollQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rule: string,
/**
 * The total of each roll, with nothing added: in each round `roll` first, then what the result needs
 */
dice: string | null,
/**
 * Another seed gives other dice [default: 1]
 */
seed: number | null, grid: GridChoice, };

/**
 * One thing that a rule has otherwise than the rule that it comes from.
 */
export type RuleChange = {
/**
 * The keys that lead to it in a file: `["inputs", "bonus"]`, or `["outcome", "turn", "when"]`.
 * That of a new outcome ends at its name.
 */
path: Array<string>,
/**
 * With no article: `destroy margin`, `number turned on “Turn”`.
 */
what: string,
/**
 * As it is written. A whole outcome has none, and nor has a table, unless few cells differ.
 */
now: string | null,
/**
 * The same, unless the thing is new.
 */
was: string | null, };

export type RulesQuestion = { "action": "list" } | { "action": "show", rule: string, } | { "action": "check", rule: string, grid: GridChoice, } | { "action": "new" } & Starter;

/**
 * A heading of a rule file.
 */
export type Section = "top" | "encounter" | "inputs" | "creature" | "values" | "each_values" | "tables" | "counters" | "each_counters" | "results" | "outcome" | "each_outcome" | "words" | "outcome_words" | "readings";

export type Setup = { paper: string,
/**
 * `None` leaves the page as it is, but may turn a named paper to keep a table whole.
 */
landscape: boolean | null, style: Palette,
/**
 * Whether an SVG or PNG shows the PDF's pages, rather than being cropped to its content.
 */
whole_page: boolean,
/**
 * A font file to use first. Ours supply the characters that it lacks.
 */
font: string | null, };

export type Severity = "error" | "stopped" | "warning" | "note";

/**
 * A page for a rulebook. Its parts come in this order, and an empty one is left out.
 */
export type Sheet = { title: string, subtitle: string,
/**
 * The rule, in words.
 */
text: Array<Block>,
/**
 * The main tables. Those of one group stand side by side where they fit.
 */
groups: Array<Array<Tabular>>,
/**
 * Terms and their meanings.
 */
legend: Array<[string, string]>,
/**
 * How many of the legend's first lines say how to read a cell.
 */
key_lines: number,
/**
 * The rule's own small tables, which stand side by side where they fit.
 */
side_tables: Array<Tabular>,
/**
 * A worked example, which is set off from the rest. It brings its own heading, if any.
 */
example: Array<Block>, footer: Array<string>, };

/**
 * What each cell shows.
 */
export type Shown = "target" | "bands" | "percent" | "fraction" | "difference" | "turn";

export type ShownAnswer = { "command": "table", sheet: Sheet,
/**
 * Each axis of its grid with its values, so that a cell can be asked about.
 */
axes: Array<[string, Array<string>]>, messages: Array<Diagnostic>, } | { "command": "compare",
/**
 * The answer in one line.
 */
headline: string,
/**
 * The metric in which the rules differ most, if they differ.
 */
widest: string | null, title: string, blocks: Array<ShownBlock>, messages: Array<Diagnostic>, } | { "command": "rank", conclusion: Rich, table: Tabular,
/**
 * One for each row of the table.
 */
rows: Array<StandingsRow>, chart: DrawnChart | null, remarks: Array<ShownBlock>, notes: Array<string>, messages: Array<Diagnostic>, } | { "command": "review", conclusion: string, findings: Array<ShownOddity>, notes: Array<string>, } | { "command": "fit",
/**
 * The settings that came closest, the best first.
 */
best: Array<Array<[string, string]>>, title: string, blocks: Array<ShownBlock>, messages: Array<Diagnostic>, } | { "command": "survey", survey: SurveyAnswer, messages: Array<Diagnostic>, } | { "command": "chart", chart: DrawnChart, messages: Array<Diagnostic>, } | { "command": "odds" } & ShownProse | { "command": "roll" } & ShownProse | { "command": "dice" } & ShownProse | { "command": "spread" } & ShownProse | { "command": "rules", messages: Array<Diagnostic>, };

export type ShownBlock = DrawnChart | Block;

export type ShownForm = { parts: Array<FormPart>, controls: Array<InputControl>,
/**
 * The formula of `roll`, which a search may vary.
 */
roll: string | null, tables: Array<TableForm>, parents: Array<ParentText>,
/**
 * Everything that the rule names, for completion.
 */
names: Array<DefinedName>, };

export type ShownOddity = { kind: string, text: string,
/**
 * The cells that it is about.
 */
places: Array<Array<[string, string]>>, };

export type ShownProse = { title: string, blocks: Array<ShownBlock>, messages: Array<Diagnostic>, };

export type SpreadQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>,
/**
 * What to count: removed, destroyed, affected, attempts, or one of the rule's own results [default: removed]
 */
of: string | null,
/**
 * Give exact fractions too
 */
fractions: boolean, grid: GridChoice, engine: EngineChoice, };

export type StandingsRow = {
/**
 * As it was named, with any setting that was tried.
 */
rule: string, title: string,
/**
 * What was tried, if anything.
 */
settings: Array<[string, string]>, };

/**
 * A commented file from which to start a rule.
 */
export type Starter = { from: string,
/**
 * What the new file will be called.
 */
file: string,
/**
 * What it is to call its parent's file, if that is in another folder.
 */
extends: string | null, };

/**
 * A stretch of text in one style.
 */
export type StyledText = { text: string, bold: boolean, italic: boolean,
/**
 * The address that it leads to.
 */
link?: string, };

/**
 * A bestiary that other questions would refuse is still surveyed as far as it can be, and the
 * refusal is told to the shell.
 */
export type SurveyAnswer = { usable: boolean,
/**
 * All that the file has.
 */
headings: Array<string>,
/**
 * Those that set nothing and have few different values, each with those values.
 */
spare: Array<[string, Array<string>]>, fields: Array<SurveyField>,
/**
 * What a row's number counts: `row`, `line` or `item`.
 */
row_noun: string, creatures: Array<SurveyCreature>, skipped: Array<SurveySkip>, };

export type SurveyCreature = { row: number, name: string,
/**
 * A question's `creature` takes this to mean it alone.
 */
label: string, hd: string | null,
/**
 * By field, for the cells that are not empty.
 */
values: { [key in string]: string },
/**
 * What the list left open, and how that was taken.
 */
assumed: Array<string>, };

/**
 * Something that a column can set. The question's `column` chooses another heading for it.
 */
export type SurveyField = { name: string,
/**
 * The column that it is read from.
 */
heading: string | null, };

export type SurveyQuestion = {
/**
 * Those that are to read it.
 */
rules: Array<string>, creatures: BestiaryChoice, };

export type SurveySkip = { row: number, name: string | null, cause: string, };

export type SweepQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>,
/**
 * Add a column of exact fractions
 */
fractions: boolean, metric: MetricChoice, grid: GridChoice, engine: EngineChoice, };

/**
 * The grid as it would be under another reading.
 */
export type TableCorrection = { label: string, rows: Array<Array<string>>, };

export type TableDoubt = { problem: Diagnostic,
/**
 * Each is a row and a column of the grid.
 */
cells: Array<[number, number]>, };

export type TableForm = { name: string, rows: Array<Array<string>>,
/**
 * Whether it is among the workings, which are folded away.
 */
is_working: boolean, is_removable: boolean, };

export type TableQuestion = {
/**
 * A built-in name or a .toml file, with any settings of its own: d20:bonus=1
 */
rules: Array<string>,
/**
 * What each cell shows [default: target, or percent when --metric is given]
 */
cells: Shown | null, metric: MetricChoice,
/**
 * The most decimal places in a percentage
 */
decimals: number,
/**
 * The axis that goes down, which may be `rule` [default: the creature or the Turn number]
 */
rows: string | null,
/**
 * The axis that goes across [default: level]
 */
columns: string | null,
/**
 * Merge neighbouring columns and rows that play the same, as in 5–7 and 11+
 */
merge: boolean,
/**
 * With --cells turn: a column of the bestiary to group the list by, or `turn`
 */
group_by: string | null,
/**
 * Add these parts to the sheet
 */
with: Array<Extra>,
/**
 * Leave these parts off
 */
without: Array<Usual>,
/**
 * The priest's level in the worked example
 */
example_level: string | null,
/**
 * The row of the table that the example faces: a name, Hit Dice or a Turn number
 */
example_creature: string | null,
/**
 * The total of each of the example's rolls, in order: 4,7
 */
example_dice: string | null,
/**
 * Your own title
 */
title: string | null,
/**
 * A line of your own for the footer
 */
credit: string | null,
/**
 * Only the table and its legend
 */
bare: boolean,
/**
 * Whether rolls are shaded by their chances, as percentages are.
 */
shaded: boolean,
/**
 * The command that would make it again.
 */
made_with: string | null, grid: GridChoice, engine: EngineChoice, };

export type TableReading = {
/**
 * It may be empty.
 */
summary: string, doubts: Array<TableDoubt>, corrections: Array<TableCorrection>, };

export type Tabular = { caption: string,
/**
 * Names the columns of figures as a whole, such as `Level`. May be empty.
 */
spanner: string, header: Array<string>,
/**
 * How many columns at the left hold labels. They repeat when a wide table is split.
 */
labels: number, rows: Array<Array<Entry>>, };

export type Template = { name: string, title: string, about: string,
/**
 * The name and text of a new rule that starts from it.
 */
file: string, text: string, };

/**
 * What an entry means at the table, which decides how it is set off.
 */
export type Tone = "plain" | "turns" | "destroys" | "cannot" | "marked";

export type Usual = "title" | "rule" | "legend" | "notes" | "command";

export type VariantEdit = { "do": "retitle", title: string, } | { "do": "put_back", path: Array<string>, } | { "do": "set_input", name: string,
/**
 * The one kind of creature that it holds for. A number is then added to the usual one.
 */
kind: string | null, text: string,
/**
 * Whether the text is one of a list of words, and so no formula.
 */
is_choice: boolean, };

export type Widget = { "is": "number", least: string | null, most: string | null, } | { "is": "switch" } | { "is": "choice", choices: Array<string>, };

export type Word = { name: string, meaning: string, example: string | null, };
