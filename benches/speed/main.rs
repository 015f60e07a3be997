//! Every speed that the manual states, as ratios within one run. Each answer is checked.
//!
//! `cargo bench` runs them all, and `cargo bench -- WORD` the sections with that word in their name.
//! `cargo test --bench speed` runs each once and briefly, to see that it works.

mod by_hand;
mod fights;
mod measure;
mod peers;
mod program;
mod simulator;
mod waits;

const SECTIONS: [(&str, fn()); 13] = [
    ("by hand", simulator::against_hand_written_loops),
    ("contested cells", simulator::where_the_roll_matters),
    ("threads", simulator::two_threads),
    ("other rules", simulator::against_the_interpreter),
    ("scaling", simulator::scaling),
    ("fights", fights::against_hand_written_loops),
    ("fights, scaling", fights::scaling),
    ("NumPy", peers::numpy),
    ("exact", peers::icepool),
    ("pools", peers::pools),
    ("waits", waits::against_an_older_build),
    ("program", program::whole_commands),
    ("bestiaries", program::long_bestiaries),
];

fn main() {
    let words = std::env::args().skip(1);
    let words: Vec<String> = words.filter(|word| !word.starts_with("--")).collect();
    if measure::is_brief() {
        println!("This is a brief run, whose times mean nothing.");
    }
    for (name, section) in SECTIONS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("\n## {name}\n");
            section();
        }
    }
}
