/// The Helm release behind one of CloudNativePG's Jobs, or its pod.
///
/// `postgres-db-2-join` makes the second instance of `db`, although it reads like a part of `db-2`.
pub(in crate::operate) fn release_of_instance_job(name: &str) -> Option<&str> {
    const TASKS: [&str; 3] = ["-initdb", "-join", "-full-recovery"];
    TASKS.iter().find_map(|task| {
        let (instance, pod_suffix) = name.rsplit_once(task)?;
        let (release, number) = instance.rsplit_once('-')?;
        let is_job = pod_suffix.is_empty() || pod_suffix.len() == "-abcde".len();
        (is_job && number.parse::<u32>().is_ok()).then_some(release)
    })
}
