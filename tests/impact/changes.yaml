# By version and kind: the old spec, the new one, and then every effect.
"1.6.2":
  Postgres:
    - [{size: 20Gi}, {size: 5Gi}, immutable size, risks size]
    - [{}, {size: 50Gi, replicas: 5, external: true}]
    - [{version: v17}, {version: v18}, restarts version]
    - [{version: v18}, {version: v17}, immutable version, risks version]
    - [{}, {resourcesPreset: s1.large}, restarts resourcesPreset]
    - [{resourcesPreset: small}, {resourcesPreset: t1.small}]
    - [{resources: {cpu: 1, memory: 1Gi}}, {resources: {cpu: 1000m, memory: 1024Mi}, resourcesPreset: m1.large}]
    - [{}, {resources: {cpu: 500m}}]
    - [{}, {postgresql: {parameters: {shared_buffers: 64MB, work_mem: 8MB}}}, restarts postgresql.parameters.shared_buffers]
    - [{bootstrap: {enabled: true}}, {}, risks bootstrap.enabled]
    - [{bootstrap: {enabled: true}, databases: {a: {}, b: {}}}, {databases: {a: {}}}, destroys databases.b]
    - [{bootstrap: {enabled: true}, databases: {a: {}}}, {databases: {a: {}}}]
    - [{bootstrap: {enabled: true}, databases: {a: {}}}, {bootstrap: {enabled: true}}]
    - [{backup: {enabled: true}}, {backup: {enabled: true, retentionPolicy: 2w}}, risks backup.retentionPolicy]
    - [{backup: {enabled: true}}, {backup: {enabled: true, retentionPolicy: 2m}}]
    - [{backup: {enabled: true}}, {backup: {enabled: true, retentionPolicy: ""}}]
    - [{}, {backup: {retentionPolicy: 1d}}]
    - [{backup: {enabled: true}}, {backup: {enabled: true, s3CredentialsSecret: {name: s}}}, restarts backup.s3CredentialsSecret.name]
  MariaDB:
    - [{users: {a_b: {}}}, {users: {a-b: {}}}, immutable users.a-b]
    - [{users: {a_b: {}}}, {users: {ab: {}}}]
    - [{}, {replicas: 1}, restarts replicas]
    - [{backup: {enabled: true}}, {backup: {enabled: true, cleanupStrategy: --keep-last=9}}, risks backup.cleanupStrategy]
    - [{backup: {enabled: true, cleanupStrategy: --keep-within 3d}}, {backup: {enabled: true, cleanupStrategy: --keep-within=1m --keep-last 1}}]
  MongoDB:
    - [{sharding: true}, {sharding: true, size: 1Gi}]
    - [{size: 20Gi}, {sharding: true}, immutable sharding, risks sharding]
    - [{}, {bootstrap: {enabled: true}}, risks bootstrap.enabled]
  ClickHouse:
    - [{}, {storageClass: local}]
    - [{}, {replicas: 1}, risks replicas]
    - [{}, {clickhouseKeeper: {enabled: false, size: 1Mi}}, destroys clickhouseKeeper.enabled]
    - [{}, {clickhouseKeeper: {resourcesPreset: t1.large}}, restarts clickhouseKeeper.resourcesPreset]
    - [{backup: {enabled: true, schedule: "@daily"}}, {backup: {enabled: true, schedule: "@daily", cleanupStrategy: --keep-last=1}}]
  Redis:
    - [{size: 0}, {size: 0, storageClass: local}]
    - [{}, {size: 0}, destroys size]
  RabbitMQ:
    - [{}, {replicas: 1}, immutable replicas]
    - [{vhosts: {myJobs: {}}}, {vhosts: {my_jobs: {}}}, immutable vhosts.my_jobs, destroys vhosts.myJobs]
  Kafka:
    - [{}, {zookeeper: {storageClass: local}, tls: {enabled: false}}]
    - [{external: true}, {external: true, tls: {enabled: true}}]
    - [{external: true}, {external: true, tls: {enabled: false}}, restarts tls.enabled]
    - [{topics: [{name: a, partitions: 6}]}, {topics: [{name: b, partitions: 1}, {name: a, partitions: 3}]}, "immutable topics[1].partitions"]
    - [{topics: [{name: a}]}, {topics: [{name: a, config: {retention.ms: 1000}}]}, 'risks topics[0].config["retention.ms"]']
    - [{topics: [{name: a}]}, {topics: [{name: a, config: {retention.ms: "-1"}}]}]
    - [{topics: [{name: a}]}, {topics: [{name: a, config: {retention.bytes: 1000}}]}, 'risks topics[0].config["retention.bytes"]']
    - [{topics: [{name: a, config: {cleanup.policy: compact}}]}, {topics: [{name: a}]}, 'risks topics[0].config["cleanup.policy"]']
  NATS:
    - [{}, {jetstream: {size: 20Gi}}, immutable jetstream.size]
    - [{}, {replicas: 1}, restarts replicas, risks replicas]
    - [{jetstream: {enabled: false}}, {jetstream: {enabled: false, size: 1Gi}, storageClass: local}]
    - [{}, {external: true}, restarts external]
  OpenSearch:
    - [{}, {storageClass: local}]
    - [{}, {replicas: 1}, immutable replicas]
    - [{version: v1}, {version: v3}, immutable version]
  FoundationDB:
    - [{}, {cluster: {version: 7.1.67}}, immutable cluster.version, risks cluster.version]
    - [{}, {cluster: {version: 7.3.43}}, restarts cluster.version, risks cluster.version]
  Harbor:
    - [{}, {trivy: {size: 9Gi}}, immutable trivy.size]
    - [{}, {trivy: {enabled: false}}, restarts trivy.enabled, risks trivy.enabled]
  HTTPCache:
    - [{}, {nginx: {replicas: 1}}, restarts nginx.replicas, destroys nginx.replicas]
  VMInstance:
    - [{sshKeys: [a]}, {sshKeys: [b]}]
    - [{subnets: [{name: a}]}, {networks: [{name: a}]}]
    - [{}, {subnets: [{name: a}]}, restarts subnets]
  SeaweedFS:
    - [{volume: {size: 9Gi, pools: {a: {size: 5Gi}}}}, {volume: {size: 9Gi, pools: {a: {}}}}]
    - [{volume: {pools: {a: {}}}}, {volume: {pools: {a: {size: 5Gi}}}}, immutable volume.pools.a.size, risks volume.pools.a.size]
    - [{topology: MultiZone, volume: {zones: {a: {}}}}, {topology: MultiZone, volume: {size: 1Gi, zones: {a: {}}}}, immutable volume.size, risks volume.size]
    - [{topology: MultiZone, volume: {zones: {a: {size: 1Gi}}}}, {topology: MultiZone, volume: {size: 1Gi, zones: {a: {}}}}]
  Kubernetes:
    - [{}, {talos: {installerRepository: r/i}}, immutable talos.installerRepository]
    - [{}, {storageClass: local}, rolls storageClass, immutable storageClass]
    - [{addons: {gatewayAPI: {enabled: true}}}, {}, destroys addons.gatewayAPI.enabled]
"1.6.6":
  ClickHouse:
    - [{backup: {enabled: true, schedule: "@daily"}}, {backup: {enabled: true, schedule: "@daily", cleanupStrategy: --keep-last=1}}, risks backup.cleanupStrategy]
"1.7":
  Redis:
    - [{}, {tls: {enabled: true}}, immutable tls.enabled]
    - [{}, {tls: {enabled: false}}]
    - [{}, {external: true}, immutable external]
    - [{external: true}, {}]
  OpenBAO:
    - [{seal: {type: static}}, {}, immutable seal.type]
  KubernetesNodes:
    - [{}, {substrate: proxmox}, immutable substrate]
