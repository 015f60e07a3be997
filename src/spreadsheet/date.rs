//! Spotting what a spreadsheet has made of `1/2` or `7-9`. Which it was cannot be told.

pub const CAUSE: &str = "it looks like a date; format the column as text and type it again";

/// How months begin in English, and where they differ in other languages of western Europe.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    ene gen fév fev mär mrz mrt abr avr mai mag mei maj giu jui lug ago aoû set okt ott out dez déc dic";

/// `2-Jan`, `01/02`, `1/2/2024`, `2024-01-02 00:00`.
pub fn is_written(text: &str) -> bool {
    let text = text.to_lowercase();
    if !text
        .chars()
        .all(|c| c.is_alphanumeric() || "/-.:, ".contains(c))
    {
        return false;
    }
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let has_month = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.len() >= 3 && MONTHS.split(' ').any(|month| is_month(word, month)));
    let day = text.split([' ', 't']).next().unwrap_or_default();
    has_digit && has_month || ['/', '-', '.'].iter().any(|&mark| is_numeric(day, mark))
}

fn is_month(word: &str, month: &str) -> bool {
    const IN_FULL: &str = "january february march april june july august september october \
        november december janvier février avril juin juillet août";
    let begins_a_month = IN_FULL.split(' ').any(|full| full.starts_with(word));
    word == month || word.starts_with(month) && begins_a_month
}

fn is_numeric(text: &str, mark: char) -> bool {
    let parts: Vec<&str> = text.split(mark).collect();
    let padded = parts
        .iter()
        .any(|part| part.starts_with('0') && part.len() == 2);
    let numbers: Result<Vec<u32>, _> = parts.iter().map(|part| part.parse()).collect();
    match numbers.as_deref() {
        Ok([1..=31, 1..=31]) => padded && mark != '.',
        Ok([1900..=2999, 1..=12, 1..=31]) => true,
        // `8/12/16` is a list in the books, so only later years count.
        Ok([first @ 1..=31, second @ 1..=31, year]) => {
            *first.min(second) <= 12 && (padded || *year > 16)
        }
        _ => false,
    }
}

/// A date that has lost its format, and shows as a count of days: `45293`.
pub fn is_serial(text: &str) -> bool {
    text.parse()
        .is_ok_and(|days: f64| (30_000.0..80_000.0).contains(&days))
}
