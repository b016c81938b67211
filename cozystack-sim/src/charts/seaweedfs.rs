use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "SeaweedFS",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.service("seaweedfs-s3", &[("swfs-s3", 8333)], false);
}
