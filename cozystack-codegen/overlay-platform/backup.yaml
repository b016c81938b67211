kind: Backup
doc: A stored copy of an application's data, made by a BackupJob. Tenants can only read it.
fields:
  spec: Where the copy came from.
  spec.applicationRef:
    doc: The application whose data it holds.
    type: ApplicationRef
  spec.driverMetadata: The driver's own notes, which it needs for a restore.
  spec.planRef:
    doc: The Plan whose schedule led to it, if any.
    type: LocalRef
  spec.strategyRef:
    doc: The template that it was made by.
    type: StrategyRef
  spec.takenAt: The moment that the data is from, in RFC 3339.
  status: Whether the copy can be used, and where it lies.
  status.artifact: The stored data.
  status.artifact.checksum: A digest of the data, with the algorithm in front.
  status.artifact.sizeBytes: How many bytes it takes.
  status.artifact.uri: Its address, in a form that depends on the driver.
  status.phase:
    doc: Whether a restore can use it.
    type: BackupPhase
    values: [Pending, Ready, Failed]
  status.underlyingResources: What the driver noted of the application's parts, such as a VM's disks.
  status.conditions:
    doc: What the controller has found.
    type: Condition
