//! Quota, usage and options.
