kind: TCPBalancer
doc: An HAProxy that spreads TCP connections over a list of servers.
fields:
  replicas: How many HAProxy pods run.
  resources:
    doc: CPU and memory of each HAProxy pod. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each HAProxy pod.
    type: ResourcesPreset
  external: Puts HAProxy behind a load balancer that outside clients can reach.
  httpAndHttps: Where connections to ports 80 and 443 go.
  httpAndHttps.endpoints: The addresses of the servers behind the balancer.
  httpAndHttps.mode:
    doc: Whether connections are passed on bare (`tcp`) or with a PROXY header that carries the client's address.
    type: ForwardingMode
  httpAndHttps.targetPorts: The ports that those servers listen on.
  httpAndHttps.targetPorts.http: Where port 80 leads. A 0 stops port 80 from being served.
  httpAndHttps.targetPorts.https: Where port 443 leads.
  whitelistHTTP: Admits only the networks in `whitelist`, which must then have an entry.
  whitelist: The networks, as CIDRs, that may connect. It does nothing without `whitelistHTTP`.
retired:
  - path: kubernetesAndTalos
    advice: the chart reads it all the same, and a later release may not

chart:
  renders-in: any-namespace
  required:
    - paths: [resourcesPreset, external]
  resource-blocks:
    - paths: [resources]

values:
  - object: Deployment
    resources: [resources]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Service
    releases: ..1.6.6, 1.7..1.7.2
    required: [httpAndHttps]

changes:
  read-when:
    whitelist: whitelistHTTP
    httpAndHttps.targetPorts: httpAndHttps.endpoints
  restarts: [resources, httpAndHttps.mode, httpAndHttps.endpoints, httpAndHttps.targetPorts, whitelistHTTP, whitelist]

footprint:
  parts:
    - name: HAProxy
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: external, load-balancer: true}
