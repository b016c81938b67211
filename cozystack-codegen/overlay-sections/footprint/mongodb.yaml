footprint:
  parts:
    - name: members
      when: not sharding
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - name: shard
      for-each: shardingConfig.shards[]
      when: sharding
      count: .shardingConfig.shards[].replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: ".shardingConfig.shards[].size", class: .storageClass}]
    - name: config servers
      when: sharding
      count: .shardingConfig.configServers
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .shardingConfig.configServerSize, class: .storageClass}]
    - name: mongos
      when: sharding
      count: .shardingConfig.mongos
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - name: external addresses
      when: external
      count: {when: not sharding, value: .replicas}
      load-balancer: true
