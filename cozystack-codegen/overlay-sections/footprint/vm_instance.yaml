footprint:
  not-counted:
    - its disks, which are VMDisks
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  parts:
    - name: guest
      machine: {instance-type: .instanceType, cpu: .resources.cpu, sockets: .resources.sockets, memory: .resources.memory}
    - {name: external address, when: external, load-balancer: true}
