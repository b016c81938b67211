//! The simulator's Secrets and Services, which the client reads, against upstream's definitions.

use std::fs;

use cozystack::{Release, catalog, sim::Role};
use serde_json::Value;

use crate::{by_name::install_by_name, platform::Platform, support::conformance_dir};

/// Listed by a definition, and made by no chart or only for some specs.
const NOT_MADE_BY_DEFAULT: [&str; 9] = [
    "-dashboards",
    "-external",
    "-external-lb",
    "-external-write",
    "-ingress-nginx",
    "-mongos",
    "-oidc-kubeconfig",
    "bucket-x-credentials",
    "seaweedfs-seaweedfs-s3",
];

#[tokio::test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn every_name_that_a_definition_lists_is_published() {
    for (release, folder) in [(Release::V1_6, "v1.6.2"), (Release::V1_7, "v1.7.0")] {
        let (platform, catalog) = (Platform::new(release), catalog::builtin(release));
        let (tenant, mut checked) = (platform.tenant(Role::Use), 0);
        for file in fs::read_dir(conformance_dir().join("upstream").join(folder)).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let spec = serde_saphyr::from_str::<Value>(&text).unwrap()["spec"].take();
            let kind = spec["application"]["kind"].as_str().unwrap();
            let name = install_by_name(&platform, catalog.get(kind).unwrap());
            let published = tenant.apps_of_kind(kind).published(&name).await.unwrap();
            let ours = [
                Vec::from_iter(published.secrets.keys()),
                Vec::from_iter(published.services.keys()),
            ];
            for (block, ours) in ["secrets", "services"].into_iter().zip(ours) {
                let selectors = spec[block]["include"].as_array().into_iter().flatten();
                for template in selectors
                    .filter_map(|it| it["resourceNames"].as_array())
                    .flatten()
                {
                    let listed = (template.as_str().unwrap())
                        .replace("{{ .name }}", &name)
                        .replace("{{ .namespace }}", "tenant-acme")
                        .replace("{{ slice .namespace 7 }}", "acme");
                    // v1.6.2 leaves the prefix out of Harbor's names.
                    let lacks_prefix = kind == "Harbor" && !listed.starts_with("harbor-");
                    if !lacks_prefix && !NOT_MADE_BY_DEFAULT.iter().any(|end| listed.ends_with(end))
                    {
                        assert!(
                            ours.contains(&&listed),
                            "{folder} {kind}: {listed} not in {ours:?}"
                        );
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 40, "only {checked} names in {folder}");
    }
}
