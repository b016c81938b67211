use std::borrow::Cow;

use kube::{
    Resource,
    core::{ApiResource, NamespaceResourceScope, ObjectMeta},
};

use super::observed::Observed;
use crate::{App, DynamicApp, GROUP, Spec, VERSION};

macro_rules! same_for_every_kind {
    () => {
        type Scope = NamespaceResourceScope;

        fn group(_: &Self::DynamicType) -> Cow<'_, str> {
            GROUP.into()
        }

        fn version(_: &Self::DynamicType) -> Cow<'_, str> {
            VERSION.into()
        }

        fn meta(&self) -> &ObjectMeta {
            &self.metadata
        }

        fn meta_mut(&mut self) -> &mut ObjectMeta {
            &mut self.metadata
        }
    };
}

impl<S: Spec> Resource for Observed<App<S>> {
    type DynamicType = ();
    same_for_every_kind!();

    fn kind(_: &()) -> Cow<'_, str> {
        S::KIND.into()
    }

    fn plural(_: &()) -> Cow<'_, str> {
        S::PLURAL.into()
    }
}

/// [`catalog::api_resource`](crate::catalog::api_resource) makes the `DynamicType`.
impl Resource for Observed<DynamicApp> {
    type DynamicType = ApiResource;
    same_for_every_kind!();

    fn kind(resource: &ApiResource) -> Cow<'_, str> {
        resource.kind.as_str().into()
    }

    fn plural(resource: &ApiResource) -> Cow<'_, str> {
        resource.plural.as_str().into()
    }
}
