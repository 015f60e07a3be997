#[cfg(feature = "api")]
mod documents;
mod files;
mod hit_dice;
