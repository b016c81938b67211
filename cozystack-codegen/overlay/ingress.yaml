kind: Ingress
doc: A tenant's ingress controller, always named `ingress`. The Tenant's `ingress` switch makes it.
stage: foundation
module: {name: ingress, switch: ingress}
child-releases: [-system]
fields:
  replicas: How many controller pods run.
  whitelist: The networks, as CIDRs, that may connect. Empty lets everyone in, and entries are not checked.
  cloudflareProxy: Takes the client's address from Cloudflare's headers. It cannot be combined with `proxyProtocol`.
  proxyProtocol: Expects a PROXY header on every connection, so the balancer in front has to send one. It is refused for the ingress that publishes the platform itself.
  resources:
    doc: CPU and memory of each controller pod. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each controller pod.
    type: ResourcesPreset

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: ["whitelist[]"]
      at: [quoted]

values:
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Deployment
    resources: [resources]
  - object: Service
    # It is named after the namespace, less `tenant-`, and `-ingress-controller-metrics`.
    constraints:
      - {fields: [$namespace], max-length: 43}

changes:
  restarts: [resources]

footprint:
  parts:
    - name: controllers
      count: .replicas
      containers:
        - {preset: .resourcesPreset, resources: .resources}
        - {limits: {cpu: 100m, memory: 90Mi}}
    - {name: default backend, containers: [{limits: {cpu: 10m, memory: 20Mi}}]}
    - {name: external address, load-balancer: true}
