//! Cozystack's catalog, and the engine that defaults, expands, flattens, diffs and masks specs.
