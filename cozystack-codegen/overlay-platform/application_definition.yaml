kind: ApplicationDefinition
doc: Declares one application kind. Changing one restarts Cozystack's API server.
types:
  Exposure:
    doc: Picks those of an application's objects that its tenant is shown.
    fields:
      include:
        doc: An object is shown if one of these picks it.
        type: Selector
      exclude:
        doc: An object that one of these picks is hidden, whatever `include` says.
        type: Selector
  Selector:
    doc: Picks objects by labels and names.
    fields:
      matchExpressions:
        doc: Tests that the labels must all pass.
        type: LabelRequirement
      matchLabels: Labels that must have exactly these values.
      resourceNames: The names to pick, each a template over `.name`, `.kind` and `.namespace`.
fields:
  spec: The kind, its chart and its place in the dashboard.
  spec.application: How the API serves the kind.
  spec.application.kind: The kind, such as `Postgres`.
  spec.application.openAPISchema:
    doc: The schema of the spec, as a string of JSON.
    name: openapi_schema
  spec.application.plural: The name in URLs.
  spec.application.singular: The name that kubectl also takes for one object.
  spec.dashboard: How the dashboard presents the kind.
  spec.dashboard.category: The heading that it is listed under.
  spec.dashboard.description: One line about it.
  spec.dashboard.icon: Its picture, usually an SVG in base64.
  spec.dashboard.keysOrder: The order of fields in the editor, each as the keys of its path.
  spec.dashboard.module: Lists it among a tenant's modules.
  spec.dashboard.name: A fixed name that the dashboard uses for it.
  spec.dashboard.plural: The title for several.
  spec.dashboard.singular: The title for one.
  spec.dashboard.singularResource: Presents it as one object and not as a list.
  spec.dashboard.tabs: The tabs of an application's page.
  spec.dashboard.tags: Words to find it by.
  spec.dashboard.weight: Its rank in a list; a smaller one stands earlier.
  spec.ingresses:
    doc: The Ingresses that a tenant is shown.
    type: Exposure
  spec.secrets:
    doc: The Secrets that a tenant can read as TenantSecrets.
    type: Exposure
  spec.services:
    doc: The Services that a tenant is shown.
    type: Exposure
  spec.release:
    doc: The HelmRelease that each application becomes.
    type: ReleaseTemplate
  spec.release.chartRef: The Flux object that provides the chart.
  spec.release.chartRef.apiVersion: Its group and version.
  spec.release.chartRef.kind:
    doc: Which sort of Flux source it is.
    type: ChartSourceKind
  spec.release.chartRef.name: Its name.
  spec.release.chartRef.namespace: Its namespace.
  spec.release.healthCheckExprs:
    doc: Decide when the chart's custom resources count as ready.
    type: HealthCheck
  spec.release.labels: Put on every HelmRelease of the kind.
  spec.release.prefix: Stands before the application's name in the release's name.
  spec.release.waitStrategy:
    doc: How Flux waits for the chart's objects.
    type: WaitStrategy
