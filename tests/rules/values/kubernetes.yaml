- rule: value.bound
  flags:
    spec.controlPlane.replicas: {controlPlane: {replicas: -1}}
  passes:
    - {controlPlane: {replicas: 2}}
- rule: value.host
  flags:
    spec.addons.ingressNginx.hosts[0]: {addons: {ingressNginx: {hosts: [192.0.2.1]}}}
  passes:
    - {addons: {ingressNginx: {hosts: [app.example.com]}}}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaa}, addons: {monitoringAgents: {enabled: true}}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaa}, addons: {monitoringAgents: {enabled: true}}}
- rule: value.null
  releases: ["1.6.6"]
  flags:
    spec.nodeHealthCheck.nodeStartupTimeout: {nodeHealthCheck: {nodeStartupTimeout: ''}}
  passes:
    - {nodeHealthCheck: {nodeStartupTimeout: 10m}}
- rule: value.pattern
  releases: ["1.6.6"]
  flags:
    spec.images.waitForKubeconfig: {images: {waitForKubeconfig: ' a'}}
  passes:
    - {images: {waitForKubeconfig: other}}
- rule: value.storage-class
  releases: ["1.6.6"]
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.g.gpus[0].name: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: '[a]'}]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: n.com/g}]}}}
