use std::time::Duration;

use cozystack::{
    Release,
    client::{Error, Refusal, Waiting},
    kinds::{MariaDB, Postgres, Redis, VMDisk},
    platform::BackupJob,
    sim::{Disruption, Installer, NAMESPACE},
};
use kube::{Api, ResourceExt};
use serde_json::json;
use tokio::time::Instant;

use crate::fixture::{MINUTE, method, platforms, platforms_with, refusal};

#[tokio::test(start_paused = true)]
async fn a_backup_is_made_once_and_restored_beside_the_original() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Postgres", "db", json!({}));
        platform.seed("Postgres", "copy", json!({}));
        let databases = platform.apps::<Postgres>();
        platform
            .sim
            .disrupt_next(method("POST"), Disruption::DropAnswer);
        let backup = databases
            .back_up("db", "cozy-default", MINUTE)
            .await
            .unwrap();
        assert_eq!(json!(backup.spec.application_ref.get())["name"], "db");
        let jobs = Api::<BackupJob>::namespaced(platform.sim.client(), NAMESPACE);
        assert_eq!(jobs.list(&Default::default()).await.unwrap().items.len(), 1);

        let job = json!(
            databases
                .restore("copy", &backup.name_any(), MINUTE)
                .await
                .unwrap()
        );
        assert_eq!(job["spec"]["targetApplicationRef"]["name"], "copy");
        assert_eq!(job["status"]["phase"], "Succeeded");
    }
}

#[tokio::test(start_paused = true)]
async fn what_cannot_work_starts_no_job() {
    for platform in platforms(Release::V1_6) {
        for kind in ["Postgres", "MariaDB", "Redis"] {
            platform.seed(kind, "a", json!({}));
        }
        let databases = platform.apps::<Postgres>();
        let backup = databases
            .back_up("a", "cozy-default", MINUTE)
            .await
            .unwrap()
            .name_any();
        platform.sim.clear_requests();
        let errors = [
            databases
                .back_up("ghost", "cozy-default", MINUTE)
                .await
                .unwrap_err(),
            databases.back_up("a", "ghost", MINUTE).await.unwrap_err(),
            platform
                .apps::<Redis>()
                .back_up("a", "cozy-default", MINUTE)
                .await
                .unwrap_err(),
            databases.restore("a", "ghost", MINUTE).await.unwrap_err(),
            platform
                .apps::<MariaDB>()
                .restore("a", &backup, MINUTE)
                .await
                .unwrap_err(),
        ];
        let causes = [
            "Postgres tenant-acme/ghost",
            "BackupClass ghost",
            "no strategy",
            "Backup tenant-acme/ghost",
            "cannot be restored",
        ];
        for (error, cause) in errors.iter().zip(causes) {
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_timeout_names_the_job_and_a_failure_is_masked() {
    for platform in platforms_with(Release::V1_6, |sim| sim.installer(Installer::off())) {
        platform.seed(
            "Postgres",
            "db",
            json!({"backup": {"s3SecretKey": "hunter-two"}}),
        );
        let databases = platform.apps::<Postgres>();
        let Err(Error::Timeout(timeout)) = databases.back_up("db", "cozy-default", MINUTE).await
        else {
            panic!("it did not time out");
        };
        assert_eq!(timeout.waiting, Waiting::Job("Pending".into()));

        let jobs = Api::<BackupJob>::namespaced(platform.sim.client(), NAMESPACE);
        let mut job = json!(jobs.get(&timeout.object.name).await.unwrap());
        job["status"] = json!({"phase": "Failed", "message": "S3 refuses hunter-two"});
        platform.sim.seed(job).unwrap();
        let error = databases
            .wait_backup("db", &timeout.object.name, Duration::ZERO)
            .await
            .unwrap_err();
        assert!(
            error
                .to_string()
                .ends_with("failed: S3 refuses (sensitive)"),
            "{error}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_restore_that_would_destroy_its_target_is_refused() {
    for platform in platforms(Release::V1_6) {
        let system_bucket = json!({"backup": {"enabled": true, "useSystemBucket": true}});
        platform.seed("Postgres", "db", system_bucket);
        let databases = platform.apps::<Postgres>();
        let backup = databases
            .back_up("db", "cozy-default", MINUTE)
            .await
            .unwrap();
        platform.sim.clear_requests();
        let refused = refusal(databases.restore("db", &backup.name_any(), MINUTE).await);
        assert!(
            refused.to_string().contains("backup.useSystemBucket") && refused.lifted_by().is_none()
        );

        // A strategy that names no archive gets the Helm release's name, as the chart's own does.
        let own_bucket =
            json!({"backup": {"enabled": true, "s3AccessKey": "key", "s3SecretKey": "secret"}});
        platform.seed("Postgres", "own", own_bucket);
        let mut same_archive = json!(backup);
        same_archive["spec"]["driverMetadata"]["cnpg.io/server-name"] = "postgres-own".into();
        platform.sim.seed(same_archive).unwrap();
        let refused = refusal(databases.restore("own", &backup.name_any(), MINUTE).await);
        assert!(
            matches!(refused, Refusal::DestructiveRestore(why) if why.contains("backup.enabled"))
        );
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_disk_comes_back_after_its_deletion_and_only_under_its_name() {
    for platform in platforms(Release::V1_6) {
        let disks = platform.apps::<VMDisk>();
        for name in ["boot", "other"] {
            disks.create(&VMDisk::new(name)).await.unwrap();
            disks.wait_ready(name, MINUTE).await.unwrap();
        }
        let backup = disks
            .back_up("boot", "cozy-default", MINUTE)
            .await
            .unwrap()
            .name_any();
        platform.sim.clear_requests();
        let error = disks.restore("other", &backup, MINUTE).await.unwrap_err();
        assert!(
            error.to_string().contains("only under the name \"boot\""),
            "{error}"
        );
        assert_eq!(platform.sim.writes().len(), 0);

        disks.delete("boot").await.unwrap();
        disks.wait_deleted("boot", MINUTE).await.unwrap();
        disks.restore("boot", &backup, MINUTE).await.unwrap();
        disks.wait_ready("boot", MINUTE).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn the_deadline_holds_wherever_the_server_falls_silent() {
    let limit = Duration::from_secs(10);
    let plurals = [
        "applicationdefinitions",
        "postgreses",
        "backupclasses",
        "jobs",
        "/backups/",
    ];
    for (plural, disruption) in plurals.iter().flat_map(|plural| {
        [
            Disruption::HangRequest,
            Disruption::StallBody(200),
            Disruption::Fail(503),
        ]
        .map(|each| (*plural, each))
    }) {
        let platform = platforms(Release::V1_6).remove(0);
        platform.seed("Postgres", "db", json!({}));
        let backup = platform
            .apps::<Postgres>()
            .back_up("db", "cozy-default", MINUTE)
            .await
            .unwrap();
        platform
            .sim
            .disrupt_all(move |request| request.path.contains(plural), disruption);

        let (databases, started) = (platform.other_process().apps::<Postgres>(), Instant::now());
        let outcome = databases.back_up("db", "cozy-default", limit).await;
        assert!(
            matches!(outcome, Err(Error::Timeout(_))),
            "{plural}: {outcome:?}"
        );
        assert!(
            started.elapsed() <= limit + Duration::from_secs(2),
            "{plural}"
        );
        if plural != "backupclasses" {
            let started = Instant::now();
            let outcome = databases.restore("db", &backup.name_any(), limit).await;
            assert!(
                matches!(outcome, Err(Error::Timeout(_))),
                "{plural}: {outcome:?}"
            );
            assert!(
                started.elapsed() <= limit + Duration::from_secs(2),
                "{plural}"
            );
        }
    }
}
