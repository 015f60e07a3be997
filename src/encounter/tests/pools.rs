//! Special dice and pools for the random rules: how they are written, and what a referee makes of
//! them.

pub struct ModelDie {
    pub written: &'static str,
    pub faces: &'static [i64],
    pub rerolled_once: &'static [i64],
    pub exploding: &'static [i64],
}

const fn die(written: &'static str, faces: &'static [i64]) -> ModelDie {
    ModelDie {
        written,
        faces,
        rerolled_once: &[],
        exploding: &[],
    }
}

#[rustfmt::skip]
pub const DICE: &[ModelDie] = &[
    die("d3", &[1, 2, 3]),
    die("dF", &[-1, 0, 1]),
    die("d{1,1,3}", &[1, 1, 3]),
    die("d{-2..-1}", &[-2, -1]),
    die("d4rr<=2", &[3, 4]),
    ModelDie { rerolled_once: &[1], ..die("d3ro1", &[1, 2, 3]) },
    ModelDie { rerolled_once: &[0, 1], ..die("dFro>=0", &[-1, 0, 1]) },
    ModelDie { exploding: &[2], ..die("d2!", &[1, 2]) },
    ModelDie { exploding: &[-1], ..die("d{-1,2}!{-1}", &[-1, 2]) },
];

/// Each die, as the faces that went into it.
pub type Thrown = Vec<Vec<i64>>;

fn totals(dice: &Thrown) -> Vec<i64> {
    let mut totals: Vec<i64> = dice.iter().map(|faces| faces.iter().sum()).collect();
    totals.sort_unstable();
    totals
}

/// A die that is picked counts as one, however often it exploded.
pub fn picked(dice: &Thrown, pick: &str, number: usize) -> Thrown {
    let totals = totals(dice);
    let number = number.min(totals.len());
    let left = match pick {
        "kl" | "keep_lowest" => &totals[..number],
        "dl" => &totals[number..],
        "dh" => &totals[..totals.len() - number],
        _ => &totals[totals.len() - number..],
    };
    left.iter().map(|&total| vec![total]).collect()
}

pub fn read(dice: &Thrown, reading: &str) -> i64 {
    let totals = totals(dice);
    let alike = |total: &i64| totals.iter().filter(|other| *other == total).count() as i64;
    match reading {
        _ if totals.is_empty() => 0,
        "highest" => totals[totals.len() - 1],
        "lowest" => totals[0],
        "middle" => totals[(totals.len() - 1) / 2],
        "matches" => totals.iter().map(alike).max().unwrap_or(0),
        _ => totals.iter().sum(),
    }
}
