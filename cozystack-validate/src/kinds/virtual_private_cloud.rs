use cozystack_models::{Application, DynamicApp};
use ipnet::IpNet;

use crate::engine::{BuiltinRule, Context, Index, KindRules, Node, RuleSet};

pub(super) const KIND: KindRules = KindRules {
    shared_fields: &["subnets"],
    index,
    ..KindRules::new("VirtualPrivateCloud", &[RuleSet::new(RULES)])
};

const RULES: &[BuiltinRule] = &[SUBNET_DUPLICATE, CIDR, CIDR_OVERLAP];

const SUBNET_DUPLICATE: BuiltinRule = BuiltinRule::warning(
    "vpc.subnet-duplicate",
    "Two subnets have one name",
    subnet_duplicate,
);

fn subnet_duplicate(cx: &Context<'_>) {
    cx.check_unique(
        &["subnets[].name"],
        Node::as_str,
        "an earlier subnet has this name; rename one",
    );
}

const CIDR: BuiltinRule = BuiltinRule::warning(
    "vpc.cidr",
    "A subnet's or route's `cidr` is missing or malformed",
    cidr,
);

fn cidr(cx: &Context<'_>) {
    cx.for_each_of(&["subnets[].cidr", "routes[].cidr"], |cidr| {
        // A dual-stack subnet has two, with a comma between them.
        let is_valid = cidr
            .as_str()
            .split(',')
            .all(|each| each.parse::<IpNet>().is_ok());
        cidr.report_if(!is_valid, "write a CIDR, such as 172.16.0.0/24");
    });
}

const CIDR_OVERLAP: BuiltinRule =
    BuiltinRule::warning("vpc.cidr-overlap", "Two subnets overlap", overlaps);

fn overlaps(cx: &Context<'_>) {
    let cidrs = cx.field("subnets").items().map(|subnet| subnet.key("cidr"));
    let known = cidrs.filter(|cidr| !cidr.is_not_known_yet());
    let mut networks: Vec<(IpNet, _)> = known
        .filter_map(|cidr| Some((cidr.as_str().parse().ok()?, cidr)))
        .collect();
    networks.sort_by_key(|(network, _)| network.network());
    let mut last_taken = None;
    for (network, cidr) in networks {
        cidr.report_if(
            last_taken >= Some(network.network()),
            "this overlaps another subnet; use a free range",
        );
        last_taken = last_taken.max(Some(network.broadcast()));
    }
}

/// The index of VPCs by the names of their subnets.
pub(super) const SUBNETS: &str = "subnets";

fn index<'a>(vpc: &'a DynamicApp, index: &mut Index<'a>) {
    let subnets = vpc.spec["subnets"].as_array().into_iter().flatten();
    for name in subnets.filter_map(|subnet| subnet["name"].as_str()) {
        index.insert(SUBNETS, vpc.namespace(), name, vpc);
    }
}
