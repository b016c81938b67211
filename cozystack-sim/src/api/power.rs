//! KubeVirt's subresources for a VirtualMachine's power.

use futures::{StreamExt, stream};

use super::{
    ApiServer,
    refusal::Refusal,
    resource::KUBEVIRT_GROUP,
    response::Response,
    route::{Target, Verb},
};
use crate::{
    controllers::machines::{self, Power},
    state::{object::Key, tables::VIRTUAL_MACHINES},
};

impl ApiServer {
    pub(super) fn switch_power(&mut self, target: &Target) -> Result<Response, Refusal> {
        let power = match (target.plural.as_str(), target.subresource.as_str()) {
            ("virtualmachines", "start") => Power::Start,
            ("virtualmachines", "stop") => Power::Stop,
            ("virtualmachines", "restart") => Power::Restart,
            _ => return Err(Refusal::not_served()),
        };
        if target.verb != Verb::Update {
            return Err(Refusal::method_not_allowed());
        }
        let key = Key::new(&target.namespace, &target.name);
        if self.state.store.get(VIRTUAL_MACHINES, &key).is_none() {
            return Err(Refusal::not_found(
                KUBEVIRT_GROUP,
                "virtualmachine",
                &key.name,
            ));
        }
        let switched = machines::switch(&mut self.state, &key, power);
        switched
            .map_err(|why| Refusal::conflict(KUBEVIRT_GROUP, "virtualmachine", &key.name, why))?;
        Ok(Response::streaming(202, stream::empty().boxed()))
    }
}
