//! Finds what Cozystack would refuse or silently ignore, before the write.
