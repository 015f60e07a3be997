//! What a figure rests on is stated beside it, in the file itself.
