//! The commands, and the steps from each one's arguments to its output. Most take the options of
//! their question, and no others. One that takes more has a file here.

mod fit;
mod report;
mod rules;
mod table;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Subcommand};

use super::output::{OutputArgs, help};
use super::page::{InkArgs, PageArgs};
use super::{Cli, gather, terminal};
use crate::api::{self, Command, Context, Files};
use crate::error::Result;
use crate::render::format::Form;
use crate::render::printer::Content;

#[derive(Subcommand)]
pub enum CommandArgs {
    /// The main job: sweep rules with both engines, compare them, and write tables, charts and findings
    Report(report::ReportArgs),
    /// One encounter, explained
    #[command(after_help = help(api::odds::FORMS, &[
        r#"odds d6 --level 3 --hd "2*" --count 10"#,
        r#"odds bx --level 3 --against "6 skeleton, 2 wraith""#,
    ]))]
    Odds(Asked<api::odds::OddsQuestion>),
    /// Every cell of a grid, as long CSV or JSON
    #[command(after_help = help(api::sweep::FORMS, &["sweep d6 d20 --level 1..5 --hd 2 --out odds.csv"]))]
    Sweep(Asked<api::sweep::SweepQuestion>),
    /// Where and by how much rules differ, with a verdict
    #[command(after_help = help(api::compare::FORMS, &["compare d20 d6 --hd 1 --turn 3..16"]))]
    Compare {
        /// The rule to compare the others with
        base: String,
        /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
        #[arg(value_name = "OTHER", required = true)]
        others: Vec<String>,
        #[command(flatten)]
        asked: Asked<api::compare::CompareQuestion>,
    },
    /// Any number of rules in order of strength, and what each is worth in levels
    #[command(after_help = help(api::rank::FORMS, &[
        "rank d6 d20 d6:bonus=1",
        "rank percentile --vary group=3,5,10 --level 1..3 --hd 1 --count 30",
        "rank d6",
    ]))]
    Rank(Typeset<api::rank::RankQuestion, PageArgs>),
    /// A matrix for people: a terminal, a forum, a spreadsheet or a rulebook
    Table(table::TableArgs),
    /// A referee's screen for some rules, and a handout for each
    #[command(after_help = help(api::booklet::FORMS, &["booklet d6 d6:proficiency=true --out orders.pdf"]))]
    Booklet(Typeset<api::booklet::BookletQuestion, PageArgs>),
    /// A heat map, curves or a difference map
    #[command(after_help = help(api::chart::FORMS, &["chart d6 d20 --kind difference --out gap.png"]))]
    Chart(Typeset<api::chart::ChartQuestion, InkArgs>),
    /// Play one encounter round by round, from a seed or from your own dice
    #[command(after_help = help(api::roll::FORMS, &[r#"roll d6 --level 3 --hd "2*" --dice 4,10,6,8,2"#]))]
    Roll(Asked<api::roll::RollQuestion>),
    /// The distribution of a dice formula, or of several side by side
    #[command(after_help = help(api::dice::FORMS, &[
        "dice 4d6kh3",
        r#"dice 3d6 4d6dl1 "heroic = 2d6 + 6""#,
        r#"dice "hand = 5d6; highest(hand) + matches(hand)""#,
        r#"dice "max(1, floor(2d6 / hd))" --hd 3"#,
    ]))]
    Dice(Asked<api::dice::DiceQuestion>),
    /// How often none, how often all: the whole distribution, with rules side by side
    #[command(after_help = help(api::spread::FORMS, &[
        "spread d6 d20 --level 3 --hd 2",
        "spread d6 --of attempts --level 3 --hd 2 --out attempts.svg",
    ]))]
    Spread(Asked<api::spread::SpreadQuestion>),
    /// What is odd in a rule's table: reversals, cliffs, dead levels, twin rows and slivers
    #[command(after_help = help(api::review::FORMS, &["review percentile"]))]
    Review(Asked<api::review::ReviewQuestion>),
    /// The input values that bring a rule closest to another, or to a goal
    Fit(fit::FitArgs),
    /// List, show, check and start rules
    #[command(subcommand)]
    #[command(after_help = "Example:\n  turnodds rules new mine.toml --from d6")]
    Rules(rules::RulesArgs),
    /// The terms of the program, of the built-in rules and of the fonts
    #[command(alias = "licenses", after_help = "Example:\n  turnodds licences")]
    Licences,
    /// A script that lets a shell complete commands and options
    #[command(after_help = "Example:\n  turnodds completions bash > turnodds.bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Asked<Q: Args> {
    #[command(flatten)]
    question: Q,
    #[command(flatten)]
    output: OutputArgs,
}

/// For an answer that may be set in type.
#[derive(Args)]
pub struct Typeset<Q: Args, P: Args> {
    #[command(flatten)]
    question: Q,
    #[command(flatten)]
    page: P,
    #[command(flatten)]
    output: OutputArgs,
}

impl CommandArgs {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Report(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Fit(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Odds(Asked { question, output }) => {
                let files = gather::for_question(&question.rules, &question.grid)?;
                output.answer(files, Command::Odds(question))
            }
            Self::Sweep(Asked { question, output }) => sweep(&question, output),
            Self::Compare {
                base,
                others,
                asked,
            } => {
                let mut question = asked.question;
                question.rules = [vec![base], others].concat();
                let files = gather::for_question(&question.rules, &question.grid)?;
                asked.output.answer(files, Command::Compare(question))
            }
            Self::Rank(args) => {
                let question = args.question;
                api::rank::few_enough_rules(question.rules.len() as u128)?;
                let output = args.output.set_as(args.page.setup()?);
                let mut files = gather::despite_mistakes(&question.rules)?;
                gather::bestiary(&question.grid, &mut files)?;
                output.answer(files, Command::Rank(question))
            }
            Self::Booklet(args) => {
                let output = args.output.set_as(args.page.setup()?);
                let files = gather::for_question(&args.question.rules, &args.question.grid)?;
                output.answer(files, Command::Booklet(args.question))
            }
            Self::Chart(args) => {
                let output = args.output.set_as(args.page.setup()?);
                let files = gather::for_question(&args.question.rules, &args.question.grid)?;
                output.answer(files, Command::Chart(args.question))
            }
            Self::Roll(Asked { question, output }) => {
                let files = gather::for_question([&question.rule], &question.grid)?;
                output.answer(files, Command::Roll(question))
            }
            Self::Dice(Asked { question, output }) => {
                let files = gather::for_question([], &question.grid)?;
                output.answer(files, Command::Dice(question))
            }
            Self::Spread(Asked { question, output }) => {
                let files = gather::for_question(&question.rules, &question.grid)?;
                output.answer(files, Command::Spread(question))
            }
            Self::Review(Asked { question, output }) => {
                let files = gather::for_question([&question.rule], &question.grid)?;
                output.answer(files, Command::Review(question))
            }
            Self::Licences => OutputArgs::default().answer(Files::default(), Command::Licences),
            Self::Completions { shell } => completions(shell),
        }
    }
}

/// The records are written as they are worked out.
fn sweep(question: &api::sweep::SweepQuestion, output: OutputArgs) -> Result<ExitCode> {
    let files = &gather::for_question(&question.rules, &question.grid)?;
    let output = output.open(api::sweep::FORMS)?;
    terminal::watch(|shell| output.print(question.streamed(Context { files, shell })?))?;
    Ok(ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "turnodds", &mut script);
    let output = OutputArgs::default().open(&[Form::Verbatim])?;
    output.print(Content::Verbatim(String::from_utf8_lossy(&script).into()))?;
    Ok(ExitCode::SUCCESS)
}
