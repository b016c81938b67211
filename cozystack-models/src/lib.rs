//! Typed models of every Cozystack kind, with no I/O.
