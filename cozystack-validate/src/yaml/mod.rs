//! Reads YAML and JSON as kubectl does. It knows no rule.

mod scalar;

pub(crate) use scalar::Scalar;
