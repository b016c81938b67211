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
