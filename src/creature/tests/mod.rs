#[cfg(feature = "door")]
mod documents;
mod files;
mod hit_dice;
