kind: BackupJob
doc: One run of a backup. Creating it starts the run.
fields:
  spec: What to back up, and how.
  spec.applicationRef:
    doc: The application to back up.
    type: ApplicationRef
  spec.backupClassName: The BackupClass that has a strategy for the application's kind, such as `cozy-default`.
  spec.planRef:
    doc: The Plan that started this run. Leave it unset for a run on demand.
    type: LocalRef
  status: How the run is going.
  status.backupRef:
    doc: The Backup that the run has made.
    type: LocalRef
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
