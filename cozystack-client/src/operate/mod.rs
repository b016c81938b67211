//! What follows the write: quotas, usage, diagnosis and VM power.

mod diagnose;
mod findings;
mod kinds;
mod pod;
mod quota;
mod reader;
mod usage;

pub(crate) use self::{
    diagnose::{Subject, diagnose, diagnose_briefly},
    findings::live_findings,
    kinds::vm_instance::{Machine, PowerAction, run_strategy},
    quota::SpecChange,
    reader::Reader,
};
pub use self::{
    kinds::vm_instance::{Power, PowerChange, PowerMethod, PowerState},
    quota::{Quota, QuotaExceeded, QuotaLimit, Shortfall},
    usage::{ApplicationUsage, Usage, UsedResources},
};
