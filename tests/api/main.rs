//! What programs rely on, and no signature shows: futures that can be spawned, errors that can be
//! passed on, and values that fit in their own types.

mod conversions;
mod threads;
