kind: WorkloadMonitor
doc: Counts the ready pods of one part of an application. `WorkloadsReady` comes from these.
fields:
  spec: The pods to count, and how many are enough.
  spec.kind: The software, such as `redis`.
  spec.minReplicas: With fewer ready pods than this, the part is down.
  spec.replicas: How many pods there should be.
  spec.selector: The labels of the pods.
  spec.type: The part's role, such as `sentinel`.
  spec.version: The release that the part runs.
  status: The latest count.
  status.availableReplicas: How many of the pods are ready.
  status.observedReplicas: How many there are, ready or not.
  status.operational: True while enough are ready.
