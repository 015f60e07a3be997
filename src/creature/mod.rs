//! Hit Dice as books spell them, and bestiaries as people keep them.
