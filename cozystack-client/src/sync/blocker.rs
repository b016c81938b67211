use std::fmt;

use cozystack_schema::printable;
use cozystack_validate::Findings;
use serde::{Serialize, Serializer};

use super::{
    inventory::{Ownership, Policy},
    key::Key,
};
use crate::{Allow, ObjectId, Refusal, refusal::listed};

/// One thing that stops a plan before its first write.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// The object.
    pub object: ObjectId,
    /// What stands in the way.
    pub reason: Reason,
}

/// Why an object stops a plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The validator found these errors in the application.
    Invalid(Findings),
    /// The server's dry run failed, with this message.
    Rejected(String),
    /// The cluster does not serve its kind in this API version, and the set does not define it.
    NotServed(String),
    /// Its namespace does not exist or is being deleted, and the set does not make it.
    NoNamespace,
    /// The caller may not use this verb on it.
    Denied(&'static str),
    /// It exists, and belongs to no inventory.
    Unowned,
    /// It belongs to this other inventory.
    OwnedBy(String),
    /// Other managers have set some of its fields differently. The server's message names them.
    FieldConflict(String),
    /// The change or the deletion is dangerous.
    Dangerous(Refusal),
    /// Pruning it would delete these objects too, which are in it or owned by it and must stay.
    Holds(Vec<ObjectId>),
    /// Scaling this StatefulSet down would delete these claims, which say that they must stay.
    RetainedClaims(Vec<ObjectId>),
    /// The set has more objects than this ConfigMap inventory can list.
    InventoryFull,
    /// The set's members were recorded in this ConfigMap before, and the caller may not read it.
    StoreChanged,
}

/// The option that lifts a [`Blocker`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lift {
    /// [`Syncer::policy`](super::Syncer::policy), with this policy.
    Policy(Policy),
    /// [`Syncer::force_conflicts`](super::Syncer::force_conflicts).
    ForceConflicts,
    /// [`Syncer::allowing`](super::Syncer::allowing) this danger.
    Allow(Allow),
    /// [`Syncer::prune`](super::Syncer::prune), with `false`.
    NoPrune,
}

impl Blocker {
    pub(crate) fn new(key: &Key, reason: Reason) -> Self {
        let object = key.id();
        Self { object, reason }
    }
}

impl Reason {
    /// Why a policy forbids writing an object of this owner, if it does.
    pub(crate) fn of_ownership(ownership: Ownership, policy: Policy) -> Option<Self> {
        match ownership {
            _ if policy.allows(&ownership) => None,
            Ownership::Other(owner) => Some(Self::OwnedBy(owner)),
            _ => Some(Self::Unowned),
        }
    }

    /// The option that lifts it, if one does.
    pub fn lifted_by(&self) -> Option<Lift> {
        match self {
            Self::Unowned => Some(Lift::Policy(Policy::AdoptIfNoInventory)),
            Self::OwnedBy(_) | Self::StoreChanged => Some(Lift::Policy(Policy::AdoptAll)),
            Self::FieldConflict(_) => Some(Lift::ForceConflicts),
            Self::Dangerous(refusal) => refusal.lifted_by().map(Lift::Allow),
            Self::Holds(_) => Some(Lift::NoPrune),
            _ => None,
        }
    }

    fn code(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::Rejected(_) => "rejected",
            Self::NotServed(_) => "not-served",
            Self::NoNamespace => "no-namespace",
            Self::Denied(_) => "denied",
            Self::Unowned => "unowned",
            Self::OwnedBy(_) => "owned-by-another",
            Self::FieldConflict(_) => "field-conflict",
            Self::Dangerous(_) => "dangerous",
            Self::Holds(_) => "holds-objects",
            Self::RetainedClaims(_) => "retained-claims",
            Self::InventoryFull => "inventory-full",
            Self::StoreChanged => "store-changed",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(findings) => {
                write!(f, "the platform would not run it as written:\n{findings}")
            }
            Self::Rejected(message) => write!(f, "the server rejects it: {message}"),
            Self::NotServed(api_version) => write!(
                f,
                "the cluster does not serve this kind in {}; check the spelling, or add its definition to the set",
                printable(api_version)
            ),
            Self::NoNamespace => f.write_str(
                "its namespace does not exist or is being deleted; add the Namespace or the Tenant to the set",
            ),
            Self::Denied(verb) => write!(f, "it is forbidden to {verb} it with these credentials"),
            Self::Unowned => f.write_str("it exists already, and belongs to no inventory"),
            Self::OwnedBy(owner) => write!(f, "it belongs to the inventory {}", printable(owner)),
            Self::FieldConflict(message) => f.write_str(message),
            Self::Dangerous(refusal) => f.write_str(&refusal.danger()),
            Self::Holds(objects) => write!(
                f,
                "pruning it would delete {} too; remove what it holds, or keep it in the set",
                listed(objects)
            ),
            Self::RetainedClaims(claims) => write!(
                f,
                "scaling it down would delete {}, which must stay; set `whenScaled: Retain`",
                listed(claims)
            ),
            Self::InventoryFull => f.write_str(
                "the list of the set's objects would be too large for etcd (1.5 MB); split the set, or use the label store",
            ),
            Self::StoreChanged => f.write_str(
                "the set was recorded in this ConfigMap, which these credentials may not read, so what has left the set would never be pruned; sync it once with credentials that may",
            ),
        }
    }
}

/// As the call that sets it, such as `force_conflicts(true)`.
impl fmt::Display for Lift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Policy(policy) => write!(f, "policy(Policy::{policy:?})"),
            Self::ForceConflicts => f.write_str("force_conflicts(true)"),
            Self::Allow(allow) => write!(f, "allowing(Allow::{allow:?})"),
            Self::NoPrune => f.write_str("prune(false)"),
        }
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.object, self.reason)?;
        match self.reason.lifted_by() {
            Some(lift) => write!(f, " (`{lift}` lifts this refusal)"),
            None => Ok(()),
        }
    }
}

impl Serialize for Blocker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Report<'a> {
            #[serde(flatten)]
            object: &'a ObjectId,
            reason: &'static str,
            message: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            lifted_by: Option<String>,
        }
        let report = Report {
            object: &self.object,
            reason: self.reason.code(),
            message: self.reason.to_string(),
            lifted_by: self.reason.lifted_by().map(|lift| lift.to_string()),
        };
        report.serialize(serializer)
    }
}
