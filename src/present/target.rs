//! What turning tables print where no roll succeeds.

pub const DASH: &str = "–";
