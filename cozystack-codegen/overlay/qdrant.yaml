kind: Qdrant
doc: A Qdrant vector database. Its API key is generated and put in a Secret.
deleting: its volumes, with every collection
child-releases: [-system]
fields:
  replicas: How many nodes run.
  resources:
    doc: CPU and memory of each node. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each node.
    type: ResourcesPreset
  size:
    doc: How large each node's volume is.
    risks: shrunk
    loses: collections on the nodes' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the nodes behind a load balancer that outside clients can reach.
  tls: Encryption of connections.
  tls.enabled: Makes the nodes use TLS. Unset, it follows `external`.
