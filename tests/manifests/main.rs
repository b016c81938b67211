//! Reading manifest files, linting them, and the impact of a change.

mod impact;
