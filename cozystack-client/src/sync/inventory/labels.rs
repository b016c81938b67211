//! The label store: a search for the objects that carry the inventory's label.

use std::{collections::BTreeSet, sync::Arc};

use cozystack_models::GROUP;
use serde_json::Value;

use super::{MEMBER, MEMBER_LABEL, OWNER, OWNER_NAMESPACE, place_of};
use crate::{
    Error,
    sync::{
        Syncer,
        discovery::{Discovery, Resource},
        key::Key,
        live::annotation,
        set::Manifest,
    },
};

/// One kind, in one namespace or, with `""`, in the whole cluster.
type Place<'a> = (Arc<Resource>, &'a str);

#[derive(Default)]
struct Search<'a> {
    members: BTreeSet<Key>,
    closed: Vec<(Place<'a>, Error)>,
    /// Anyone may list some cluster-scoped kinds, so those prove nothing.
    saw_a_namespace: bool,
}

impl Syncer {
    /// Lists each kind across the cluster or, where that is forbidden, in each namespace in reach.
    pub(super) async fn listed_by_label(
        &self,
        discovery: &mut Discovery,
        set: &[Manifest],
    ) -> Result<BTreeSet<Key>, Error> {
        discovery.learn_all(self).await?;
        let mut search = Search::default();
        let rules = self.rules(&self.inventory.namespace).await?;
        let (open, mut left): (Vec<_>, Vec<_>) =
            (discovery.stored().into_iter()).partition(|resource| rules.may_list(resource));
        let everywhere = open.into_iter().map(|resource| (resource, "")).collect();
        self.search(everywhere, &mut search).await?;
        left.extend(search.closed.drain(..).map(|((resource, _), _)| resource));
        left.retain(|resource| resource.is_namespaced);
        if left.is_empty() {
            return Ok(search.members);
        }

        let tenants = match discovery.has_cozystack() {
            true => self.reachable_tenants().await?,
            false => Vec::new(),
        };
        let mut namespaces: BTreeSet<&str> = tenants.iter().map(String::as_str).collect();
        namespaces.extend([&*self.inventory.namespace, &self.options.default_namespace]);
        namespaces.extend(set.iter().map(|manifest| &*manifest.key.namespace));
        namespaces.remove("");
        let rules = self.read_each(&namespaces, |name| self.rules(name)).await?;
        let mut places = Vec::new();
        for (namespace, rules) in namespaces.iter().zip(rules) {
            let open = left.iter().filter(|resource| rules.may_list(resource));
            places.extend(open.map(|resource| (resource.clone(), *namespace)));
        }
        self.search(places, &mut search).await?;

        // Every role in a tenant lists its applications, so that refusal hides part of the set.
        let hides_members = |((resource, namespace), _): &(Place<'_>, Error)| {
            resource.group() == GROUP && tenants.iter().any(|tenant| tenant == namespace)
        };
        match search.closed.into_iter().find(hides_members) {
            Some((_, forbidden)) => Err(forbidden),
            None if search.saw_a_namespace => Ok(search.members),
            None => Err(Error::Forbidden {
                message: "these credentials may list nothing in its namespace".to_owned(),
            }),
        }
    }

    async fn search<'a>(
        &self,
        places: Vec<Place<'a>>,
        search: &mut Search<'a>,
    ) -> Result<(), Error> {
        let lists = self
            .read_each(&places, |place| self.members_in(place))
            .await?;
        for (place, listed) in places.into_iter().zip(lists) {
            match listed {
                Ok(keys) => {
                    search.saw_a_namespace |= place.0.is_namespaced;
                    search.members.extend(keys);
                }
                Err(forbidden) => search.closed.push((place, forbidden)),
            }
        }
        Ok(())
    }

    /// The inner error says that the list is forbidden.
    async fn members_in(&self, place: &Place<'_>) -> Result<Result<Vec<Key>, Error>, Error> {
        let (resource, namespace) = place;
        let selector = format!("{MEMBER_LABEL}={}", self.inventory.name);
        let url = resource
            .collection(namespace)?
            .with("labelSelector", &selector);
        let listed = match self.list(resource, url).await {
            Err(forbidden @ Error::Forbidden { .. }) => return Ok(Err(forbidden)),
            listed => listed?,
        };
        let members = listed.iter().filter(|object| self.is_member(object));
        Ok(Ok(members.map(|object| resource.key_of(object)).collect()))
    }

    /// People copy whole objects, and controllers copy labels and annotations to those they make.
    fn is_member(&self, object: &Value) -> bool {
        let owners = object["metadata"]["ownerReferences"].as_array();
        annotation(object, OWNER) == Some(&self.inventory.name)
            && annotation(object, OWNER_NAMESPACE) == Some(&self.inventory.namespace)
            && annotation(object, MEMBER) == Some(&place_of(&object["metadata"]))
            && !owners
                .into_iter()
                .flatten()
                .any(|it| it["controller"] == true)
    }
}
