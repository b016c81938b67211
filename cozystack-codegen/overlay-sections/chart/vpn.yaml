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
