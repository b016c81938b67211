//! The label store: a search for the objects that carry the inventory's label.

use std::{collections::BTreeSet, sync::Arc};

use cozystack_models::GROUP;

use super::identity::{Inventory, MEMBER_LABEL};
use crate::{
    Error,
    sync::{
        cluster::{Cluster, Discovery},
        key::Key,
        resource::Resource,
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

/// The objects that carry an inventory's label.
#[derive(Clone, Copy)]
pub(crate) struct LabelStore<'a> {
    pub(crate) cluster: &'a Cluster,
    pub(crate) inventory: &'a Inventory,
}

impl LabelStore<'_> {
    /// Lists each kind across the cluster or, where that is forbidden, in each tenant
    /// namespace in reach and in `namespaces`.
    pub(crate) async fn members(
        &self,
        discovery: &mut Discovery,
        namespaces: &BTreeSet<String>,
    ) -> Result<BTreeSet<Key>, Error> {
        discovery.load_all(self.cluster).await?;
        let mut search = Search::default();
        let rules = self.cluster.rules(self.inventory.namespace()).await?;
        let (open, mut left): (Vec<_>, Vec<_>) =
            (discovery.stored().into_iter()).partition(|resource| rules.may_list(resource));
        let everywhere = open.into_iter().map(|resource| (resource, "")).collect();
        self.search(everywhere, discovery, &mut search).await?;
        left.extend(search.closed.drain(..).map(|((resource, _), _)| resource));
        left.retain(|resource| resource.is_namespaced);
        if left.is_empty() {
            return Ok(search.members);
        }

        let tenants = match discovery.has_cozystack() {
            true => self.cluster.reachable_tenants().await?,
            false => Vec::new(),
        };
        let namespaces: BTreeSet<&str> = tenants
            .iter()
            .chain(namespaces)
            .map(String::as_str)
            .collect();
        let rules = self
            .cluster
            .read_each(&namespaces, |name| self.cluster.rules(name))
            .await?;
        let mut places = Vec::new();
        for (namespace, rules) in namespaces.iter().zip(rules) {
            let open = left.iter().filter(|resource| rules.may_list(resource));
            places.extend(open.map(|resource| (resource.clone(), *namespace)));
        }
        self.search(places, discovery, &mut search).await?;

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
        discovery: &mut Discovery,
        search: &mut Search<'a>,
    ) -> Result<(), Error> {
        let lists = self
            .cluster
            .read_each(&places, |place| self.members_in(place))
            .await?;
        for (place, listed) in places.into_iter().zip(lists) {
            match listed {
                Ok(keys) => {
                    search.saw_a_namespace |= place.0.is_namespaced;
                    search.members.extend(keys);
                }
                Err(error @ Error::Forbidden { .. }) => search.closed.push((place, error)),
                Err(error) => discovery.note_unavailable(place.0.group(), error)?,
            }
        }
        Ok(())
    }

    /// The inner error concerns only this place.
    async fn members_in(&self, place: &Place<'_>) -> Result<Result<Vec<Key>, Error>, Error> {
        let (resource, namespace) = place;
        let selector = format!("{MEMBER_LABEL}={}", self.inventory.name());
        let url = resource
            .collection(namespace)?
            .with("labelSelector", &selector);
        let listed = match self.cluster.list_metadata(resource, url).await {
            Err(error @ (Error::Forbidden { .. } | Error::Server { .. })) => return Ok(Err(error)),
            listed => listed?,
        };
        let keyed = listed
            .iter()
            .map(|object| (resource.key_of(object), object));
        let members = keyed.filter(|(key, object)| self.inventory.is_member(key, object));
        Ok(Ok(members.map(|(key, _)| key).collect()))
    }
}
