types:
  ApplicationRef:
    doc: Names an application in the same namespace.
    fields:
      apiGroup: The application's group, which is `apps.cozystack.io`.
      kind: Its kind, such as `Postgres`.
      name: Its name, without the kind's release prefix.
  StrategyRef:
    doc: Names the driver's template by which a backup is made and restored.
    fields:
      apiGroup: The template's group, usually `strategy.backups.cozystack.io`.
      kind: The driver, such as `Velero` or `CNPG`.
      name: The template's name.
  LocalRef:
    doc: Names an object in the same namespace.
    fields:
      name: The object's name.
  JobPhase:
    doc: How far a backup or a restore has come. `Succeeded` and `Failed` are final.
  Condition:
    doc: One aspect of an object's state, as its controller reports it.
    fields:
      lastTransitionTime: When the status last changed, in RFC 3339.
      message: The cause in full.
      observedGeneration: The `metadata.generation` that the controller was looking at.
      reason: The cause in one word.
      status:
        doc: Whether the aspect holds.
        type: ConditionStatus
      type: The aspect, such as `Ready`.
  ConditionStatus:
    doc: Whether a condition holds.
  LabelRequirement:
    doc: One test of a label.
    fields:
      key: The label.
      operator: The test, such as `In`, `NotIn`, `Exists` or `DoesNotExist`.
      values: What the label is compared with. Leave it out for the tests of existence.
  HealthCheck:
    doc: CEL expressions by which Flux judges the objects of one kind.
    fields:
      apiVersion: The group and version of the objects to judge.
      kind: Their kind.
      current: True once an object is healthy.
      failed: True once it has failed.
      inProgress: True while it is still on its way.
  WaitStrategy:
    doc: How Flux waits for a release's objects.
