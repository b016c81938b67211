use std::{fmt, time::Duration};

use cozystack_schema::{Path, printable};
use cozystack_validate::{Effect, Loss};

use crate::ObjectId;

/// A danger that the caller accepts, through [`Apps::allowing`](crate::Apps::allowing).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Allow {
    /// Change a field that the schema calls immutable. The outcome is up to the kind's operator.
    ImmutableChange,
    /// Make a change that destroys data, or may.
    DataLoss,
    /// Write an object that came from a read, which pins every default.
    WritingARead,
    /// Let `modify` and `import` pass on nulls that an earlier write recorded.
    RecordedNulls,
    /// Delete a Tenant together with every application in it.
    NonEmptyTenant,
    /// Send the delete alone, without seeing to it that the Helm release is uninstalled.
    UnsafeDelete,
    /// Let `modify`, `import` and `export` leave out values that another tool may have stored.
    HiddenValues,
    /// Update an application whose Helm release is suspended.
    Suspended,
    /// Let `apply` take an application over from another [`Owner`](crate::Owner).
    OtherOwner,
    /// Delete an application that others refer to, such as a disk that a VM uses.
    InUse,
}

/// Why a valid call was not carried out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// These immutable fields would change.
    ImmutableChange(Vec<Effect>),
    /// This data would be destroyed, or might be.
    DataLoss(Vec<Loss>),
    /// The object has a `uid`, a `resourceVersion` or a `status`.
    WritingARead,
    /// These paths were once written as null, and a read cannot tell whether they still are.
    RecordedNulls(Vec<Path>),
    /// The Tenant's namespace holds these applications.
    NonEmptyTenant(Vec<ObjectId>),
    /// No call gives this: a delete restores the finalizer that uninstalls the Helm release.
    #[non_exhaustive]
    UnsafeDelete {
        /// How long it may take to come back.
        left: Duration,
    },
    /// The object is being deleted, and an update would cut its uninstall short.
    Terminating,
    /// The restore would delete the application's data and never bring it back, for this reason.
    DestructiveRestore(String),
    /// Another tool may have stored these values. A read cannot tell, and without them the chart
    /// would render something else.
    HiddenValues(Vec<Path>),
    /// The Helm release is suspended, as it is during a restore, and an update would end that.
    Suspended,
    /// The application belongs to this other owner.
    OtherOwner(String),
    /// These applications refer to it.
    InUse(Vec<ObjectId>),
}

impl Refusal {
    /// What lifts this refusal, if anything does.
    pub fn lifted_by(&self) -> Option<Allow> {
        match self {
            Self::ImmutableChange(_) => Some(Allow::ImmutableChange),
            Self::DataLoss(_) => Some(Allow::DataLoss),
            Self::WritingARead => Some(Allow::WritingARead),
            Self::RecordedNulls(_) => Some(Allow::RecordedNulls),
            Self::NonEmptyTenant(_) => Some(Allow::NonEmptyTenant),
            Self::UnsafeDelete { .. } => Some(Allow::UnsafeDelete),
            Self::HiddenValues(_) => Some(Allow::HiddenValues),
            Self::Suspended => Some(Allow::Suspended),
            Self::OtherOwner(_) => Some(Allow::OtherOwner),
            Self::InUse(_) => Some(Allow::InUse),
            Self::Terminating | Self::DestructiveRestore(_) => None,
        }
    }

    pub(crate) fn is_lifted_by(&self, allowed: &[Allow]) -> bool {
        self.lifted_by()
            .is_some_and(|allow| allowed.contains(&allow))
    }

    /// The danger and the safe way out, without the [`Allow`] that lifts it.
    pub(crate) fn danger(&self) -> String {
        match self {
            Self::ImmutableChange(effects) => listed(effects),
            Self::DataLoss(losses) => listed(losses),
            Self::WritingARead => {
                "this object came from a read, and writing it would pin every default; import it first"
                    .to_owned()
            }
            Self::RecordedNulls(paths) => format!(
                "{} was written as null, and someone may have set it since; set it or unset it",
                listed(paths)
            ),
            Self::NonEmptyTenant(objects) => format!(
                "deleting it would delete {} too; delete those first",
                listed(objects)
            ),
            Self::UnsafeDelete { left } => format!(
                "so soon after its last update, a delete may leave the workload running; try again in {} s",
                left.as_secs_f64().ceil()
            ),
            Self::HiddenValues(paths) => format!(
                "a read cannot tell what another tool stored at {}, and a guess could change what runs; set them in the edit, or apply the whole configuration",
                listed(paths)
            ),
            Self::Suspended => {
                "its Helm release is suspended, as during a restore, and an update would end that; wait until it is resumed"
                    .to_owned()
            }
            Self::OtherOwner(owner) => {
                format!("it belongs to {}; choose another name", printable(owner))
            }
            Self::InUse(users) => format!(
                "it is used by {}; delete or change those first",
                listed(users)
            ),
            Self::DestructiveRestore(reason) => reason.clone(),
            Self::Terminating => {
                "it is being deleted; wait until it is gone, then create it again".to_owned()
            }
        }
    }
}

pub(crate) fn listed(items: &[impl fmt::Display]) -> String {
    const SHOWN: usize = 10;
    let mut parts: Vec<_> = items.iter().take(SHOWN).map(ToString::to_string).collect();
    if items.len() > SHOWN {
        parts.push(format!("and {} more", items.len() - SHOWN));
    }
    parts.join(", ")
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.danger())?;
        match self.lifted_by() {
            Some(allow) => write!(f, " (`Allow::{allow:?}` lifts this refusal)"),
            None => Ok(()),
        }
    }
}
