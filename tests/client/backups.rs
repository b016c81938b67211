use std::time::Duration;

use cozystack::{
    Release,
    client::{Error, Waiting},
    kinds::{MariaDB, Postgres, Redis},
    platform::BackupJob,
    sim::{Disruption, Installer, NAMESPACE},
};
use kube::{Api, ResourceExt};
use serde_json::json;

use crate::fixture::{MINUTE, method, platforms, platforms_with};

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
