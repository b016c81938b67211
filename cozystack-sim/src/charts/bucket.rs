use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Bucket",
    render,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    for (user, secret_key) in chart.users(&[]) {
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
