//! [`SecurityGroup`], and the types of its fields.

use super::ApplicationRef;
use crate::wire::prelude::*;

super::resource! {
    /// Network traffic that is allowed to and from some applications. It has no status.
    ///
    /// Served by `sdn.cozystack.io/v1alpha1`, in a namespace. Before v1.6.4 the server carries out
    /// a dry run for real.
    pub struct SecurityGroup {}
    spec = SecurityGroupSpec;
    api = ("sdn.cozystack.io", "v1alpha1", "SecurityGroup", "securitygroups", NamespaceResourceScope);
}

block! {
    /// The spec of [`SecurityGroup`].
    pub struct SecurityGroupSpec {
        /// The applications that the rules are for.
        pub attachments: Field<Vec<ApplicationRef>> = ("attachments", with_attachments, [ApplicationRef]),
        /// Connections that they may open.
        pub egress: Field<Vec<EgressRule>> = ("egress", with_egress, [EgressRule]),
        /// Connections that they may accept.
        pub ingress: Field<Vec<IngressRule>> = ("ingress", with_ingress, [IngressRule]),
    }
}

block! {
    /// Allows connections from some peers.
    pub struct IngressRule {
        /// Applications that may connect.
        pub from_app: Field<Vec<ApplicationRef>> = ("fromApp", with_from_app, [ApplicationRef]),
        /// Address ranges that may connect.
        pub from_cidr: Field<Vec<String>> = ("fromCIDR", with_from_cidr, [String]),
        /// Security groups whose applications may connect.
        pub from_sg: Field<Vec<String>> = ("fromSG", with_from_sg, [String]),
        /// The ports that they may connect to.
        pub to_ports: Field<Vec<PortRule>> = ("toPorts", with_to_ports, [PortRule]),
    }
}

block! {
    /// Allows connections to some peers.
    pub struct EgressRule {
        /// Applications that may be reached.
        pub to_app: Field<Vec<ApplicationRef>> = ("toApp", with_to_app, [ApplicationRef]),
        /// Address ranges that may be reached.
        pub to_cidr: Field<Vec<String>> = ("toCIDR", with_to_cidr, [String]),
        /// Host names that may be reached.
        pub to_fqdns: Field<Vec<HostSelector>> = ("toFQDNs", with_to_fqdns, [HostSelector]),
        /// The ports on which they may be reached.
        pub to_ports: Field<Vec<PortRule>> = ("toPorts", with_to_ports, [PortRule]),
        /// Security groups whose applications may be reached.
        pub to_sg: Field<Vec<String>> = ("toSG", with_to_sg, [String]),
    }
}

block! {
    /// A set of ports.
    pub struct PortRule {
        /// The ports.
        pub ports: Field<Vec<Port>> = ("ports", with_ports, [Port]),
    }
}

block! {
    /// One port.
    pub struct Port {
        /// Its number, written as a string.
        pub port: Field<String> = ("port", with_port),
        /// Its protocol, such as `TCP` or `UDP`.
        pub protocol: Field<String> = ("protocol", with_protocol),
    }
}

block! {
    /// Picks host names.
    pub struct HostSelector {
        /// Exactly this name.
        pub match_name: Field<String> = ("matchName", with_match_name),
        /// Names that fit this pattern, in which `*` is a wildcard.
        pub match_pattern: Field<String> = ("matchPattern", with_match_pattern),
    }
}
