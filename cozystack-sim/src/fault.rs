use std::fmt;

/// A request that would have harmed a real platform.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The object, as `Redis tenant-acme/cache`.
    pub object: String,
}

/// What a [`Fault`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A dry run really happened.
    DryRunCarriedOut,
    /// An application was patched, which stores every default.
    Patched,
    /// An application was written with no label. Such writes can crash the server when concurrent.
    UnlabelledWrite,
    /// A terminating application was updated, and vanished before its uninstall had finished.
    UpdatedWhileTerminating,
    /// An application went without an uninstall, and its workload still runs. The fault is withdrawn
    /// once an application of that name has taken the workload back.
    OrphanedWorkload,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, object_kind: &str, namespace: &str, name: &str) -> Self {
        let object = format!("{object_kind} {namespace}/{name}");
        Self { kind, object }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let harm = match self.kind {
            FaultKind::DryRunCarriedOut => "a dry run was carried out",
            FaultKind::Patched => "a patch stored every default",
            FaultKind::UnlabelledWrite => "a write had no label, which can crash the server",
            FaultKind::UpdatedWhileTerminating => "an update cut its uninstall short",
            FaultKind::OrphanedWorkload => "a delete left its workload running",
        };
        write!(f, "{}: {harm}", self.object)
    }
}
