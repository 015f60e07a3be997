//! The places in a rule file that an edit can read and write.

/// A heading of a rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "web",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(all(test, feature = "web"), derive(ts_rs::TS))]
pub enum Section {
    /// Above every heading.
    Top,
    Encounter,
    Inputs,
    Creature,
    Values,
    EachValues,
    Tables,
    Counters,
    EachCounters,
    Results,
    Outcome,
    EachOutcome,
    Words,
    /// Under it, each outcome has its own wording.
    OutcomeWords,
    Readings,
}

/// One key of one named thing, such as the `when` of the outcome `turn`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileSlot {
    pub section: Section,
    /// Empty at the top and in the encounter, which hold their keys directly.
    pub name: String,
    pub key: String,
}

impl Section {
    pub fn path(self) -> &'static [&'static str] {
        match self {
            Self::Top => &[],
            Self::Encounter => &["encounter"],
            Self::Inputs => &["inputs"],
            Self::Creature => &["creature"],
            Self::Values => &["values"],
            Self::EachValues => &["each", "values"],
            Self::Tables => &["tables"],
            Self::Counters => &["counters"],
            Self::EachCounters => &["each", "counters"],
            Self::Results => &["results"],
            Self::Outcome => &["outcome"],
            Self::EachOutcome => &["each", "outcome"],
            Self::Words => &["words"],
            Self::OutcomeWords => &["words", "outcomes"],
            Self::Readings => &["readings"],
        }
    }

    /// The key that a bare value stands for: `bonus = 1` is `bonus = { default = 1 }`.
    pub fn main_key(self) -> &'static str {
        match self {
            Self::Inputs | Self::Creature => "default",
            Self::Values | Self::EachValues => "formula",
            Self::Tables | Self::Readings => "text",
            Self::Counters | Self::EachCounters => "start",
            Self::Results => "about",
            Self::Top | Self::Encounter | Self::Outcome | Self::EachOutcome => "",
            Self::Words | Self::OutcomeWords => "",
        }
    }

    pub fn holds_inputs(self) -> bool {
        matches!(self, Self::Inputs | Self::Creature)
    }

    pub fn holds_values(self) -> bool {
        matches!(self, Self::Values | Self::EachValues)
    }

    pub fn is_set_by_outcomes(self) -> bool {
        matches!(self, Self::Counters | Self::EachCounters | Self::Results)
    }

    pub fn holds_outcomes(self) -> bool {
        matches!(self, Self::Outcome | Self::EachOutcome)
    }
}

impl FileSlot {
    pub fn new(section: Section, name: &str, key: &str) -> Self {
        Self {
            section,
            name: name.into(),
            key: key.into(),
        }
    }

    /// The keys that lead to the thing that has this one.
    pub fn owner(&self) -> Vec<&str> {
        let mut path = self.section.path().to_vec();
        if !self.name.is_empty() || self.section.holds_outcomes() {
            path.push(&self.name);
        }
        path
    }

    /// Whether it holds words for people, which are never a number or a formula.
    pub fn is_prose(&self) -> bool {
        let keys = [
            "title", "summary", "text", "about", "effect", "name", "before", "after",
        ];
        keys.contains(&self.key.as_str())
            || matches!(
                self.section,
                Section::Words | Section::OutcomeWords | Section::Readings
            )
    }

    pub fn holds_formula(&self) -> bool {
        match self.section {
            Section::Encounter => true,
            Section::Outcome | Section::EachOutcome => !self.is_prose(),
            _ => self.key == "formula" || self.key == "start",
        }
    }

    /// Whether a rule makes sense without it.
    pub fn is_optional(&self) -> bool {
        self.key != self.section.main_key()
    }
}
