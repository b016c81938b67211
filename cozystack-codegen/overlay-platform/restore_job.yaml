kind: RestoreJob
doc: One run of a restore. Creating it starts the run, which overwrites the target's data.
fields:
  spec: What to restore, and where to.
  spec.backupRef:
    doc: The Backup to take the data from.
    type: LocalRef
  spec.options: Settings that only the backup's driver understands.
  spec.targetApplicationRef:
    doc: The application that gets the data. Unset, it is the one that was backed up.
    type: ApplicationRef
  status: How the run is going.
  status.phase:
    doc: How far it has come. It is unset until a controller has seen the job.
    type: JobPhase
    values: [Pending, Running, Succeeded, Failed]
  status.message: Why it is in that phase.
  status.startedAt: When the work began, in RFC 3339.
  status.completedAt: When it ended, well or badly, in RFC 3339.
  status.conditions:
    doc: What the controller has found.
    type: Condition
