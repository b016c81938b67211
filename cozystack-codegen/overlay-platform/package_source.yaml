kind: PackageSource
doc: Says where a package's charts lie and in which variants it comes. Only an operator has access.
fields:
  spec: The package's origin and variants.
  spec.sourceRef: The Flux object that provides the files.
  spec.sourceRef.kind:
    doc: Which sort of Flux source it is.
    type: SourceKind
  spec.sourceRef.name: Its name.
  spec.sourceRef.namespace: Its namespace.
  spec.sourceRef.path: The folder that other paths start from. Unset, it is `packages` in Git and the root in an OCI artifact.
  spec.variants:
    doc: The ways to install the package, of which a Package picks one.
    type: Variant
  spec.variants[].name: What a Package calls it by.
  spec.variants[].dependsOn: Other packages that must be there first.
  spec.variants[].libraries:
    doc: Helm library charts that the components may use.
    type: Library
  spec.variants[].libraries[].name: The folder that it gets under a component's `charts`.
  spec.variants[].libraries[].path: Its folder in the source.
  spec.variants[].components:
    doc: The charts that make up the variant.
    type: Component
  spec.variants[].components[].name: Tells it from the source's other components.
  spec.variants[].components[].path: The chart's folder in the source.
  spec.variants[].components[].libraries: Those of the variant's libraries that the chart needs.
  spec.variants[].components[].valuesFiles: The chart's files to take values from.
  spec.variants[].components[].install: How its HelmRelease is made.
  spec.variants[].components[].install.dependsOn: Other components that must be there first.
  spec.variants[].components[].install.healthCheckExprs:
    doc: Decide when the chart's custom resources count as ready.
    type: HealthCheck
  spec.variants[].components[].install.namespace: Where the release goes.
  spec.variants[].components[].install.privileged: Says that its pods need privileges.
  spec.variants[].components[].install.releaseName: The HelmRelease's name. Unset, it is the component's.
  spec.variants[].components[].install.upgradeCRDs:
    doc: What an upgrade does with the chart's CRDs.
    name: upgrade_crds
    type: CrdPolicy
  spec.variants[].components[].install.waitStrategy:
    doc: How Flux waits for the chart's objects.
    type: WaitStrategy
  status: What the controller made of the source.
  status.variants: The variants' names, joined by commas.
  status.conditions:
    doc: What the controller has found.
    type: Condition
