kind: VPN
doc: A Shadowsocks server, with a connection URL for each user.
fields:
  replicas: How many servers run.
  resources:
    doc: CPU and memory of each server. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  external: 'Keeps the clients'' own addresses visible to the server. `false` does not make it private: it gets a load balancer unless `externalIPs` is set.'
  host: The server's name in the connection URLs. Empty gives a name under the tenant's domain.
  users:
    doc: Accounts by name. Their URLs, passwords included, are in a Secret.
    type: User
  users.*.password:
    doc: The account's password, generated if unset. A `"` in it breaks the server's configuration.
    sensitive: true
  externalIPs: Addresses to listen on, in place of a load balancer.

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
    - paths: [external]
      when: not externalIPs
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [users.*.password]
      at: [block]
    - paths: [users.*]
      keys: true
      at: [quoted, block]
    - paths: [host]
      at: [quoted]
      when: users

values:
  - object: Secret
    data-keys: [users.*]
  - object: Service
    addresses: ["externalIPs[]"]
  - object: Deployment
    resources: [resources]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}

changes:
  read-when:
    host: users
  restarts: [resources, users, host]

footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: not externalIPs, load-balancer: true}
