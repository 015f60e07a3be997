//! Every speed that the manual states, as ratios within one run. Each answer is checked.
//!
//! `cargo bench` runs them all, and `cargo bench -- WORD` the sections with that word in their name.

mod by_hand;
mod fights;
mod measure;
mod peers;
mod program;
mod simulator;

const SECTIONS: [(&str, fn()); 11] = [
    ("by hand", simulator::against_hand_written_loops),
    ("contested cells", simulator::where_the_roll_matters),
    ("threads", simulator::two_threads),
    ("other rules", simulator::against_the_interpreter),
    ("scaling", simulator::scaling),
    ("fights", fights::against_hand_written_loops),
    ("fights, scaling", fights::scaling),
    ("NumPy", peers::numpy),
    ("exact", peers::icepool),
    ("program", program::whole_commands),
    ("bestiaries", program::long_bestiaries),
];

fn main() {
    let (flags, words): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with("--"));
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, section) in SECTIONS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("\n## {name}\n");
            section();
        }
    }
}
