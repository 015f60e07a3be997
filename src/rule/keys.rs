//! The keys of a rule file that its readers match on.

use crate::dice::keywords;

keywords! {
    /// What may stand at the top of a file.
    TopKey {
        Format = "format": "The file's format: 1",
        Extends = "extends": "The built-in rule or file that this one starts from",
        Title = "title": "What sheets call the rule",
        Summary = "summary": "The rule in one line",
        Text = "text": "The rule in your own words, in Markdown, for a sheet that states it",
        Source = "source": "Where the rule comes from",
        Licence = "licence": "The terms on which its source is used",
        BesideTurn = "beside_turn": "A value that tables print beside the Turn number",
        Inputs = "inputs": "What a user may set: the priest's and the rule's",
        Creature = "creature": "Inputs that belong to the creature, and can come from a bestiary",
        Values = "values": "Named formulas. Each is one roll, however often it is used",
        Tables = "tables": "Lookup tables, typed as the book prints them",
        Counters = "counters": "Numbers that last from one attempt to the next",
        Results = "results": "Effects that remove no creature, such as being stunned",
        Encounter = "encounter": "Limits on attempts and targets, and how a mixed group is faced",
        Outcome = "outcome": "What an attempt can do. The first whose `when` holds happens",
        Each = "each": "Rolls and outcomes for each creature",
        Words = "words": "Your own words for the priest, the creatures, names and outcomes",
        Readings = "readings": "Lines for a sheet's footer, on how the source was read",
    }
}

keywords! {
    EachKey {
        Values = "values": "Named formulas that are rolled afresh for each creature",
        Counters = "counters": "Numbers that each creature keeps from one attempt to the next",
        Outcome = "outcome": "What can happen to one creature",
    }
}

keywords! {
    EncounterKey {
        Attempts = "attempts": "The most attempts that may be made",
        Targets = "targets": "How many fresh creatures of a kind each attempt targets",
        Faces = "faces": "In a mixed group: \"one kind\" or \"every kind\"",
        Order = "order": "Kinds are faced from the lowest value of this formula up",
        Cost = "cost": "What each removed creature adds to `paid`, and each target takes from a `budget`",
        TotalTargets = "total_targets": "How many fresh creatures each attempt targets, of all kinds together",
        Budget = "budget": "What each attempt has, to pay the `cost` of every creature that it tries",
        Pick = "pick": "How targets are picked: \"in order\" or \"at random\"",
        EndsOn = "ends_on": "Whose outcome ends the attempts: \"every kind\", \"any kind\" or \"any kind, at once\"",
        HitPoints = "hit_points": "A creature's hit points, if they are not 1d8 for each Hit Die",
    }
}

impl EncounterKey {
    /// What a sentence calls it, with no article.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Attempts => "number of attempts",
            Self::Targets | Self::TotalTargets => "number of targets",
            Self::Faces => "kinds faced at once",
            Self::Order => "order of targets",
            Self::Cost => "cost",
            Self::Budget => "budget",
            Self::Pick => "choice of targets",
            Self::EndsOn => "end of the attempts",
            Self::HitPoints => "hit points",
        }
    }
}

keywords! {
    /// Any other key of an outcome is the name of a result or a counter.
    OutcomeKey {
        Destroyed = "destroyed": "How many creatures are destroyed",
        Turned = "turned": "How many creatures are turned",
        Spent = "spent": "How many of the other targets stay, but cannot be targeted again",
        Name = "name": "The outcome's name",
        When = "when": "Its condition. Leave it off the last outcome",
        Ends = "ends": "true, or a condition: no further attempt may be made",
        Effect = "effect": "What happens, in words for the sheet",
        ForRounds = "for_rounds": "In a fight, how long those that it turns or stops stay so",
        Until = "until": "In a fight, a condition that frees one of them at the end of a round",
        Damage = "damage": "The hit points that it takes from a creature",
        Damaged = "damaged": "How many creatures take the damage",
        Before = "before": "In a variant, the outcome that this one goes before",
        After = "after": "In a variant, the outcome that this one goes after",
    }
}

impl OutcomeKey {
    /// Whether a result or a counter may have its name, and so take its place. That must hold for
    /// every key that is added, or it could break a file.
    pub fn gives_way(self) -> bool {
        use OutcomeKey::*;
        match self {
            Destroyed | Turned | Spent | Name | When | Ends | Effect | Before | After => false,
            ForRounds | Until | Damage | Damaged => true,
        }
    }
}

keywords! {
    WordKey {
        Rule = "rule": "What a sentence calls the rule, such as \"the d6\"",
        Priest = "priest": "Who makes the attempt, such as \"cleric\"",
        Creature = "creature": "One of those who are faced, such as \"demon\"",
        Creatures = "creatures": "Several of them",
        Level = "level": "What sheets call a level, such as \"rank\"",
        Turn = "turn": "What sheets call the Turn number",
        Turned = "turned": "What sheets call turned creatures",
        Destroyed = "destroyed": "What sheets call destroyed creatures",
        Names = "names": "What sheets call inputs, values, tables, counters and results",
        Outcomes = "outcomes": "Your own wording for outcomes, each under its name",
    }
}
