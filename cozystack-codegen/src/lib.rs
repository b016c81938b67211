//! Generates typed Rust models from Cozystack ApplicationDefinitions.
