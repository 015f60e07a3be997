//! Lists of creatures as people keep them.
