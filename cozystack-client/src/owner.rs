use cozystack_models::{Application, Observed};
use kube::{
    Resource, ResourceExt,
    core::{Expression, Selector},
    runtime::reflector::ObjectRef,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ObjectId;

/// Holds a digest, since a name can be longer than a label's value.
const LABEL: &str = "sdk.cozystack.io/owner";
const ANNOTATION: &str = "sdk.cozystack.io/owner-ref";

/// An operator's own object, as the owner of applications.
///
/// The server drops owner references, so this uses a label and an annotation instead. Nothing
/// collects garbage by them: delete the applications in your own finalizer. Anyone who may write
/// an application may set them too.
///
/// ```
/// use cozystack::{client::Owner, kinds::Postgres};
/// use k8s_openapi::api::core::v1::ConfigMap;
///
/// let mut shop = ConfigMap::default();
/// shop.metadata.name = Some("shop".into());
/// let database = Owner::of(&shop).mark(Postgres::new("shop"));
/// assert!(database.metadata.labels.is_some());
/// // And in the controller: .watches(databases, Default::default(), Owner::mapper)
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner(Reference);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Reference {
    group: String,
    kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    name: String,
}

impl Owner {
    /// This object as an owner. One that is created again under its name is the same owner.
    pub fn of<O: Resource<DynamicType = ()>>(object: &O) -> Self {
        Self(Reference {
            group: O::group(&()).into_owned(),
            kind: O::kind(&()).into_owned(),
            namespace: object.namespace(),
            name: object.name_any(),
        })
    }

    /// The application, labelled as this owner's. `apply` then refuses to replace another's.
    #[must_use]
    pub fn mark<K: Application>(&self, app: K) -> K {
        let reference = serde_json::to_string(&self.0).expect("a reference holds only strings");
        app.with_label(LABEL, self.digest())
            .with_annotation(ANNOTATION, reference)
    }

    /// Whether the application is labelled as this owner's.
    pub fn owns<K: Application>(&self, live: &Observed<K>) -> bool {
        live.label(LABEL) == Some(&self.digest())
    }

    /// Selects this owner's applications.
    pub fn selector(&self) -> Selector {
        Expression::Equal(LABEL.to_owned(), self.digest()).into()
    }

    /// The mapper for `Controller::watches`: the application's owner, if that is an `O`.
    pub fn mapper<O, K>(live: Observed<K>) -> Option<ObjectRef<O>>
    where
        O: Resource<DynamicType = ()>,
        K: Application,
    {
        let owner: Reference = serde_json::from_str(live.annotation(ANNOTATION)?).ok()?;
        let mut reference = ObjectRef::new(&owner.name);
        reference.namespace = owner.namespace;
        (owner.group == O::group(&()) && owner.kind == O::kind(&())).then_some(reference)
    }

    /// Describes the application's owner, if it has one and the configuration names another.
    pub(crate) fn other_than<K: Application>(configured: &K, live: &Observed<K>) -> Option<String> {
        let own = configured.metadata().labels.as_ref()?.get(LABEL)?;
        live.label(LABEL).filter(|other| other != own)?;
        let reference = live.annotation(ANNOTATION);
        let reference = reference.and_then(|text| serde_json::from_str::<Reference>(text).ok());
        Some(reference.map_or_else(
            || "another owner".to_owned(),
            |it| ObjectId::new(&it.kind, &it.namespace.unwrap_or_default(), &it.name).to_string(),
        ))
    }

    fn digest(&self) -> String {
        let Reference {
            group,
            kind,
            namespace,
            name,
        } = &self.0;
        let namespace = namespace.as_deref().unwrap_or_default();
        let digest = Sha256::digest(format!("{group}/{kind}/{namespace}/{name}"));
        digest[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}
