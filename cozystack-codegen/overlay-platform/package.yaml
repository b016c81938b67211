kind: Package
doc: Installs the PackageSource of the same name. Only an operator has access.
fields:
  spec: Which variant to install, and what to change in it.
  spec.components:
    doc: Changes to single components, by the name of their release.
    type: ComponentOverride
  spec.components.*.enabled: False leaves the component out.
  spec.components.*.values:
    doc: Helm values, laid over the component's own.
    sensitive: true
  spec.ignoreDependencies: Packages that the source depends on and that this install does without.
  spec.variant: The source's variant. Unset means the one named `default`.
  status: How the install is going.
  status.dependencies:
    doc: The packages that it waits for, by name.
    type: Dependency
  status.dependencies.*.ready: True once that package no longer holds this one up.
  status.conditions:
    doc: What the controller has found.
    type: Condition
