//! Tuning, reviewing and comparing say only what their figures show.
