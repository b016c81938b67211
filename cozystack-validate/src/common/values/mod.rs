//! Rules on what a chart makes of a value, driven by the overlay's section `values`.

pub(crate) const RULES: &[crate::engine::BuiltinRule] = &[];
