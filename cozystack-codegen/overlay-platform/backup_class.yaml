kind: BackupClass
doc: Says how each kind of application is backed up. Jobs and plans name one.
fields:
  spec: The kinds that the class covers.
  spec.strategies:
    doc: One entry for each kind.
    type: Strategy
  spec.strategies[].application:
    doc: The applications that the entry is for.
    type: ApplicationKind
  spec.strategies[].application.apiGroup: Their group. Unset means `apps.cozystack.io`.
  spec.strategies[].application.kind: Their kind, such as `Postgres`.
  spec.strategies[].parameters: Settings handed to the driver. Every user can read them, so put no credentials here.
  spec.strategies[].strategyRef:
    doc: The template to back them up by.
    type: StrategyRef
  status: Whether the class works.
  status.conditions:
    doc: What the controller has found.
    type: Condition
