use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Bucket",
    category: "IaaS",
    render,
    inner_releases: &["$-system"],
    needs_module: Some("seaweedfs"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.storage("s3").has_bucket = true;
    let users = if chart.lacks_module() {
        Vec::new()
    } else {
        chart.users(&[])
    };
    for (user, secret_key) in users {
        chart.secret(
            &format!("$-{user}-credentials"),
            [
                (
                    "accessKey",
                    chart
                        .generated(&format!("access key {user}"))
                        .to_uppercase(),
                ),
                ("secretKey", secret_key),
                (
                    "endpoint",
                    format!("s3.{}", chart.state.host_of(chart.namespace())),
                ),
                ("bucketName", format!("bucket-{}", chart.release.uid)),
            ],
        );
    }
    chart.service("$-ui", &[("http", 8080)], false);
}
