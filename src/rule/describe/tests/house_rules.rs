//! Random rules of the sort that designers write: with inputs, choices, tables and named checks.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::encounter::tests::model::ModelCell;

const HEAD: &str = "
[inputs]
wis = 0
edge = 2
blessed = false
zeal = { default = 0, against = { ghoul = 2 } }
rite = { default = 'scare', one_of = ['scare', 'burn'] }
[creature]
nerve = { formula = '2 + floor(hd / 2)' }
[tables]
rites = '''
rite   cost
scare  0
burn   2'''
chart = '''
hd   1  2+
<=1  4  T
2+   -  5*'''
[counters]
strain = 0
[results]
stunned = ''
";

pub fn case(seed: u64) -> (String, ModelCell) {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| *choices.choose(random).unwrap();
    let mut adds = || {
        pick(&[
            "level",
            "wis",
            "zeal",
            "if(blessed, 2, 0)",
            "floor(level / 2)",
            "0 * hd",
            "edge * 1",
            "if(is('wight'), 1, 0)",
            "-rites(rite)",
            "-strain",
            "-(attempt - 1)",
            "max(0, wis)",
        ])
    };
    let adds = [adds(), adds()].join(" + ");
    let mut text = HEAD.to_string();
    text += &format!(
        "[values]\nroll = {{ formula = '{}', each_kind = {} }}\npool = \"{}\"\nluck = '1d2'\n\
         margin = \"roll + {adds} - {}\"\nreached = '{}'\nmade = \"{}\"\n",
        pick(&["1d6", "2d4", "1d4 + level"]),
        pick(&["false", "false", "true"]),
        pick(&[
            "1d4",
            "1d3 + wis",
            "(level)d2",
            "if(rite == 'burn', 1d2, 1d4)"
        ]),
        pick(&["turn", "nerve", "(3 + hd)", "5"]),
        pick(&[
            "max(1, floor(pool / hd))",
            "pool",
            "max(0, floor((pool - paid) / hd))",
            "1d2"
        ]),
        pick(&[
            "margin >= 0",
            "beats(roll + wis, chart(hd, level))",
            "not (roll + wis < nerve)"
        ]),
    );
    text += &format!(
        "[encounter]\nattempts = '{}'\nfaces = '{}'\ncost = 'hd'\n",
        pick(&["1", "2", "1 + wis"]),
        pick(&["one kind", "every kind"]),
    );
    let guards = [
        "blessed",
        "rite == 'burn'",
        "level >= 2",
        "level > 3",
        "strain > 0",
        "luck == 2",
        "wis >= 0",
    ];
    let amounts = [
        "reached",
        "pool",
        "luck",
        "targets",
        "wis",
        "if(blessed, luck + luck, 0)",
    ];
    let best = format!(
        "{} and {}",
        pick(&guards),
        pick(&["margin >= edge", "made", "roll == 4"])
    );
    for (name, when, key) in [
        ("smite", best.as_str(), "destroyed"),
        ("scare", "made", "turned"),
        (
            "daze",
            pick(&["margin == -1", "1d2 == 1", "blessed or roll > 2"]),
            "stunned",
        ),
    ] {
        text += &format!(
            "[[outcome]]\nname = '{name}'\nwhen = \"{when}\"\n{key} = '{}'\n",
            pick(&amounts)
        );
        text += pick(&[
            "",
            "",
            "strain = 'strain + 1'\n",
            "strain = 'if(blessed, 1, strain)'\n",
        ]);
    }
    text += "[[outcome]]\nname = 'fail'\n";
    text += pick(&[
        "",
        "ends = true",
        "ends = 'not blessed'",
        "spent = 'targets'",
    ]);
    let kinds = random.random_range(1..=2);
    let cell = ModelCell {
        level: random.random_range(1..=3),
        foes: (0..kinds)
            .map(|_| (2 * random.random_range(1..=3), 3))
            .collect(),
        rounds: None,
        fight: None,
        only: None,
    };
    (text, cell)
}
