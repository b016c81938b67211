chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, size, version, tls, postgresql, postgresql.parameters]
    - paths: [quorum, backup, bootstrap]
    - paths: [users, databases]
      when: not bootstrap.enabled
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [postgresql.parameters.*]
      keys: true
      at: [key]
    - paths: [bootstrap.oldName, bootstrap.serverName, bootstrap.recoveryTime]
      at: [plain]
      when: bootstrap.enabled
    - paths: [users.*, databases.*]
      keys: true
      at: [block]
      when: not bootstrap.enabled
    - paths: ["databases.*.extensions[]"]
      at: [block]
      when: not bootstrap.enabled
    - paths: [users.*.password]
      at: [block]
      when: not bootstrap.enabled
      releases: "..1.7"
  memory:
    - paths: [""]
      needs-more-than: 128Mi
      when: not postgresql.parameters.shared_buffers
      releases: "..1.6.5"
