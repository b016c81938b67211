//! Diagnosis and VM power.
