//! The cases that the 1.6 charts accept.

use cozystack::{
    Application, DynamicApp, Release, catalog,
    validate::{Topic, Validator},
};

use crate::{converting::to_1_7, support::json_lines};

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn an_accepted_case_converts_without_an_error_or_has_its_reason() {
    let source = Validator::new(catalog::builtin(Release::V1_6));
    let target = Validator::new(catalog::builtin(Release::V1_7));
    let files = [
        "cases/verdicts-kubernetes.jsonl",
        "cases/verdicts-apps.jsonl",
    ];
    let (mut clusters, mut clean) = (0, 0);
    for case in files
        .into_iter()
        .flat_map(json_lines)
        .filter(|case| case["verdict"] == "accept")
    {
        let given = DynamicApp::from_json(case["manifest"].clone()).unwrap();
        let conversion = to_1_7(std::slice::from_ref(&given));
        let (id, report) = (&case["id"], conversion.report());
        // Some cases render and are then refused by Kubernetes.
        if !source.check(&given).has_errors() {
            assert_eq!(report.about(Topic::OldError).count(), 0, "{id}: {report}");
        }
        for error in target.check_set(conversion.applications(), &[]).errors() {
            assert!(report.to_string().contains(&error.message), "{id}: {error}");
        }
        if given.kind() == "Kubernetes" {
            let groups = given.spec["nodeGroups"]
                .as_object()
                .map_or(0, |groups| groups.len());
            let passed_over = report.notes().iter().filter(|note| {
                note.topic != Topic::Migrated
                    && note.path.segments().len() == 3
                    && note.path.to_string().starts_with("spec.nodeGroups.")
            });
            assert_eq!(
                conversion.applications().len() - 1 + passed_over.count(),
                groups.max(1),
                "{id}"
            );
            clusters += 1;
            clean += usize::from(!report.has_errors());
        }
    }
    println!("{clean} of {clusters} clusters convert with no error");
    assert!(clean * 10 > clusters * 8);
}
