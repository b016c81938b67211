/// A reason for an application not to be ready, for [`Simulator::set_trouble`](crate::Simulator::set_trouble).
///
/// Those about pods hit the application's main component, such as a Redis's servers and not its
/// sentinels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// It is created anew while every worker of Flux is busy, and waits in the queue.
    Queued,
    /// Its namespace loses the module that it needs: a cluster's etcd, or a bucket's SeaweedFS.
    MissingModule,
    /// A machine's first disk is gone, and its install fails.
    MissingDisk,
    /// Its namespace gets a quota of memory with no room for its last pod.
    QuotaRefusal,
    /// No node has room for its pods.
    Unschedulable,
    /// Its containers keep exiting, and are in `CrashLoopBackOff`.
    Crashing,
    /// Its containers are in `ImagePullBackOff`.
    ImagePull,
    /// Its volume claims are not bound, so the pods that use them are not scheduled.
    UnboundVolume,
    /// Its load balancers have no address.
    NoAddress,
    /// Only one of its instances is ready, which the platform counts as operational.
    FewerInstances,
    /// A machine has been stopped through KubeVirt's subresource.
    Stopped,
}
