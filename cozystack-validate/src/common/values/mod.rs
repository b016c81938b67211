//! What Kubernetes refuses once Helm has rendered: one rule for each cause, driven by the
//! overlay's section `values`. No message quotes a value, which may be a password.

mod constraints;
mod cron;
mod filters;
mod forms;
mod names;
mod resources;
mod selector;
mod text;
mod types;

pub(crate) use self::cron::is_standard_cron;
use crate::engine::BuiltinRule;

/// Of two errors at one path, the earlier rule's stays.
pub(crate) const RULES: &[BuiltinRule] = &[
    constraints::CHART_FAULT,
    types::NULL,
    types::TYPE,
    names::NAME_LENGTH,
    forms::DATA_KEY,
    forms::LABEL,
    names::OBJECT_NAME,
    names::DUPLICATE,
    selector::NODE_SELECTOR,
    forms::HOST,
    forms::ADDRESS,
    forms::PORT,
    forms::CRON,
    forms::STORAGE_CLASS,
    constraints::BOUND,
    constraints::ENUM,
    constraints::PATTERN,
    resources::CONTAINER,
    resources::QUOTA,
];
