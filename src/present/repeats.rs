//! Whether a designer's own text has said a sentence already.
//!
//! This goes by words, so it errs towards saying a thing twice: every die and number of the
//! sentence must be in one place in the text, with most of its other words.

use crate::rule::Words;

/// They carry too little to tell one sentence from another.
const SLIGHT: &str = "a all an and any are at be by can cannot each for has have if in is it its lasts \
    may not of on or otherwise that the their them they this those to up with you your";
const NUMBERS: &str = "one two three four five six seven eight nine ten";
/// A text that has one of these has said how many attempts there are, if it has their number.
const TRIES: [&str; 5] = ["attempt", "try", "tri", "twic", "tim"];
/// A sentence of no more words than this is too easily found in a whole paragraph.
const FEW_WORDS: usize = 3;

pub struct OwnText {
    /// The words of each sentence of each paragraph.
    paragraphs: Vec<Vec<Vec<String>>>,
    /// The terms for the priest and the creatures, which any sentence may have.
    people: Vec<String>,
    /// The dice of the check.
    roll: Option<String>,
}

impl OwnText {
    pub fn new(text: &str, terms: &Words, roll: Option<String>) -> Self {
        let sentences = |paragraph: &str| paragraph.split(['.', '!', '?']).map(stems).collect();
        Self {
            paragraphs: text.split("\n\n").map(sentences).collect(),
            people: stems(&format!(
                "{} {} {}",
                terms.priest, terms.creature, terms.creatures
            )),
            roll,
        }
    }

    /// `topic` is the term of the legend that the sentence stands under.
    pub fn says(&self, topic: &str, sentence: &str) -> bool {
        let mut wanted = stems(sentence);
        wanted.retain(|stem| !self.people.contains(stem));
        let is_figure = |stem: &&String| stem.contains(|letter: char| letter.is_ascii_digit());
        let (figures, words): (Vec<_>, Vec<_>) = wanted.iter().partition(is_figure);
        let all = self.paragraphs.iter().flatten().flatten();
        // "Roll 2d6 to turn them" does not say that 2d6 are turned.
        let is_only_the_check = |dice: &&String| {
            Some(*dice) == self.roll.as_ref() && all.clone().filter(|stem| stem == dice).count() < 2
        };
        if wanted.is_empty() || topic != "Roll" && figures.iter().any(is_only_the_check) {
            return false;
        }
        let counts_attempts = topic == "Attempts" && sentence.contains("attempt");
        let is_short = wanted.len() <= FEW_WORDS;
        let covers = |passage: &Vec<String>| {
            let found = words.iter().filter(|word| passage.contains(word)).count();
            figures.iter().all(|figure| passage.contains(figure))
                && match is_short {
                    _ if counts_attempts => {
                        passage.iter().any(|stem| TRIES.contains(&stem.as_str()))
                    }
                    true => found == words.len(),
                    false => 3 * found >= 2 * words.len(),
                }
        };
        self.paragraphs.iter().any(|sentences| match is_short {
            true => sentences.iter().any(covers),
            false => covers(&sentences.concat()),
        })
    }
}

/// Its words without their endings, and its numbers in figures.
fn stems(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words =
        words.filter(|word| !word.is_empty() && !SLIGHT.split(' ').any(|slight| slight == *word));
    let stem = |word: &str| match NUMBERS.split(' ').position(|number| number == word) {
        Some(at) => (at + 1).to_string(),
        None => {
            let mut endings = ["ing", "ed", "es", "s", "e"].into_iter();
            let stem = endings.find_map(|ending| word.strip_suffix(ending));
            stem.unwrap_or(word).trim_end_matches('e').into()
        }
    };
    words.map(stem).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_said_only_with_its_own_dice() {
        let says = |text: &str, sentence| {
            OwnText::new(text, &Words::default(), Some("2d6".into())).says("Turn", sentence)
        };
        let turned = "2d6 creatures are turned.";
        assert!(says(
            "Roll 2d6. On 7 or more, you turn 2d6 of them.",
            turned
        ));
        assert!(!says("Roll 2d6 to turn them.", turned));
        assert!(!says(
            "Roll 2d6. You turn 1d6 of them. Another 2d6 cower.",
            turned
        ));
        assert!(says(
            "They flee for ten rounds.",
            "They flee for 10 rounds."
        ));
        assert!(!says("They flee.", "This lasts 10 rounds."));
    }
}
