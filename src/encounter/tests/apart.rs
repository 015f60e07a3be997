//! Kinds that are solved apart give the very fractions that they give together.

use crate::creature::HitDice;
use crate::encounter::Encounter;
use crate::exact::{self, Budget};
use crate::metric::{Exact, Metric};
use crate::rule::{Foe, Rule, Situation, View};

/// Each creature rolls its own die, and each kind its own number of targets.
const OWN_DICE: &str = "
[results]
dazed = 'It reels'
[encounter]
attempts = 2
faces = 'every kind'
targets = 'if(hd > 2, 1, 2)'
[each.values]
save = '1d4 + hd'
[[each.outcome]]
name = 'destroy'
when = 'save <= 2'
destroyed = true
[[each.outcome]]
name = 'turn'
when = 'save <= 4'
turned = true
[[each.outcome]]
name = 'daze'
when = 'save == 5'
dazed = true
[[each.outcome]]
name = 'resist'
spent = true
";

fn encounter(text: &str, only: Option<usize>) -> Encounter {
    let rule = Rule::parse("test", text).unwrap();
    let foe = |(hd, count): (i64, i64)| Foe::unnamed(HitDice::plain(hd.into()), count);
    let situation = Situation {
        level: 1,
        foes: [(1, 2), (2, 2), (3, 30)].map(foe).into(),
        ..Situation::default()
    };
    let view = View {
        only,
        ..View::default()
    };
    let encounter = rule.bind(&situation, view).unwrap().encounter;
    let measure = |metric: &Metric| rule.measure(metric, &encounter).unwrap();
    let measures = rule.metrics().iter().map(measure).collect();
    encounter.measuring(measures)
}

/// Every figure, and the chance of every value behind each.
fn answers(encounter: &Encounter) -> Vec<(Option<i64>, Exact)> {
    let figures = exact::solve(encounter, true, Budget::FULL).unwrap();
    let mut answers = Vec::from_iter(figures.into_iter().map(|figure| (None, figure)));
    for measure in &encounter.measures {
        let cases = exact::spread(encounter, measure.quantity, true, Budget::FULL).unwrap();
        answers.extend(
            cases
                .into_iter()
                .map(|case| (Some(case.value), case.chance)),
        );
    }
    answers
}

#[test]
fn independent_kinds_come_out_the_same_apart() {
    let sweeping = OWN_DICE
        .replace("if(hd > 2, 1, 2)", "2")
        .replace("1d4 + hd", "1d4 + if(hd > 2, 9, hd)");
    let ending = sweeping
        .replace("attempts = 2", "attempts = 3")
        .replace("= '2'", "= 'count'");
    for text in [OWN_DICE, &sweeping, &ending] {
        for only in [None, Some(0), Some(2)] {
            let apart = encounter(text, only);
            assert!(apart.apart().is_some(), "{text}");
            let together = Encounter {
                portions: Vec::new(),
                ..apart.clone()
            };
            assert_eq!(answers(&apart), answers(&together), "{only:?}: {text}");
        }
    }
}

#[test]
fn kinds_that_bear_on_one_another_stay_together() {
    for (alone, entangled) in [
        (
            "[each.values]\nsave = '1d4 + hd'",
            "[values]\nsave = '1d4 + hd'",
        ),
        ("1d4 + hd", "1d4 + remaining"),
        ("faces = 'every kind'", ""),
        (
            "[each.values]",
            "[[outcome]]\nname = 'last'\nends = true\n[each.values]",
        ),
    ] {
        let text = OWN_DICE.replace(alone, entangled);
        assert!(encounter(&text, None).apart().is_none(), "{text}");
    }
}
