use crate::rules::{prelude::*, syntax::address_range};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    pasted(|app| {
        app.each("subnets[].name", |name| name.paste_text(&[Plain, KeyStart], name.text()));
        app.paste(Plain, &["subnets[].cidr"]);
        app.paste(KeyMiddle, &["peers[].tenantNamespace", "peers[].vpcName"]);
    }),
    warning("vpc.subnet-duplicate", "Two subnets have one name", |app| {
        app.distinct(&["subnets[].name"], Node::text, "an earlier subnet has this name; rename one");
    }),
    warning("vpc.cidr", "A subnet's or route's `cidr` is missing or malformed", |app| {
        app.each_of(&["subnets[].cidr", "routes[].cidr"], |cidr| {
            // A dual-stack subnet has two, with a comma between them.
            let is_valid = cidr.text().split(',').all(|each| address_range(each).is_some());
            cidr.report_if(!is_valid, "write a CIDR, such as 172.16.0.0/24");
        });
    }),
    warning("vpc.cidr-overlap", "Two subnets overlap", overlaps),
];

fn overlaps(app: &App<'_>) {
    let cidrs = app.at("subnets").items().map(|subnet| subnet.key("cidr"));
    let known = cidrs.filter(|cidr| !cidr.is_not_known_yet());
    let mut ranges: Vec<_> = known
        .filter_map(|cidr| Some((address_range(cidr.text())?, cidr)))
        .collect();
    ranges.sort_by_key(|(range, _)| *range.start());
    let mut last_taken = None;
    for (range, cidr) in ranges {
        cidr.report_if(
            last_taken >= Some(*range.start()),
            "this overlaps another subnet; use a free range",
        );
        last_taken = last_taken.max(Some(*range.end()));
    }
}
