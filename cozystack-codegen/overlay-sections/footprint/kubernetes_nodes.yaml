footprint:
  undecidable: {when: substrate == proxmox, value: "its workers run on Proxmox, outside the tenant's quota"}
  not-counted:
    - what `podCpuLimit` and `podCpuRequest` change
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  parts:
    - name: workers
      count: .minReplicas
      max-count: .maxReplicas
      machine: {instance-type: .instanceType, cpu: .resources.cpu, memory: .resources.memory}
      volumes: [{size: [.diskSize, 20Gi], class: .storageClass}]
