kind: Plan
doc: Backs up one application on a schedule, by creating a BackupJob each time.
fields:
  spec: What to back up, how and when.
  spec.applicationRef:
    doc: The application to back up.
    type: ApplicationRef
  spec.backupClassName: The BackupClass that each run uses, such as `cozy-default`.
  spec.schedule: When a run starts.
  spec.schedule.cron: Five cron fields, such as `0 3 * * *`. A plan does not work without it.
  spec.schedule.type: The sort of schedule. There is only `cron`, which is also what unset means.
  status: Whether the plan works.
  status.conditions:
    doc: What the controller has found.
    type: Condition
