values:
  - object: RabbitmqCluster
    required: [replicas]
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: User
    names: ["{$release}-{users.*|kebabcase}"]
  - object: Secret
    unquoted: [users.*, users.*.password]
  - object: Vhost
    names: ["{$release}-{vhosts.*|kebabcase}"]
    unquoted: [vhosts.*]
  - object: Permission
    names:
      - "{$release}-{vhosts.*|kebabcase}-{vhosts.*.roles.admin[]|kebabcase}"
      - "{$release}-{vhosts.*|kebabcase}-{vhosts.*.roles.readonly[]|kebabcase}"
  - object: Pod
    resources: [resources]
