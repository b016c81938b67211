kind: Redis
doc: A replicated Redis, with Sentinel for failover.
deleting: its volumes, with every key
fields:
  replicas: How many servers run, the master included.
  resources:
    doc: CPU and memory of each server, and of the Sentinels unless they have their own. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's volume is. The number 0, or null, means no volume and nothing saved.
    risks: shrunk
    loses: the keys saved on the volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the master behind a load balancer that outside clients can reach. From 1.7 it needs TLS, and can only be turned on at creation.
  version:
    doc: The major version that the servers run.
    risks: shrunk
    loses: saved data that the older version cannot read
  authEnabled: Makes clients log in with a generated password. Null turns that off, although a read shows it on.
  tls: Encryption of connections. It is not implied by `external`.
  tls.authClients:
    doc: Whether clients must show a certificate. The platform issues none for them.
    type: TlsAuthClients
  tls.enabled: 'Makes the servers and Sentinels speak TLS and nothing else. Choose at creation: a later change is refused or fails the Helm release.'
  minReplicasToWrite: The master refuses writes while fewer replicas than this keep up with it. It must be below `replicas`.
  minReplicasMaxLag: How many seconds a replica may be behind and still count as keeping up. It cannot be 0 beside `minReplicasToWrite`.
  sentinel: The size of the Sentinels, where it should differ from the servers'.
  sentinel.resources:
    doc: CPU and memory of each Sentinel.
    type: Resources
  sentinel.resourcesPreset:
    doc: A named size for each Sentinel. Unset, it is the servers'.
    type: ResourcesPreset
