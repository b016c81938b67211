types:
  Resources:
    doc: An explicit amount of CPU and memory.
    fields:
      cpu: CPU, in cores (`2`) or millicores (`500m`).
      memory: 'Memory, such as `4Gi`. Mind the suffix: `512m` means thousandths of a byte.'
  ResourcesPreset:
    doc: 'A named amount of CPU and memory. The names without a series are not aliases: `medium` has half the CPU of `t1.medium`.'
  Kubelet:
    doc: How much of a worker is held back from pods, and when pods are evicted.
    fields:
      evictionHardMemory: Pods are evicted at once when free memory falls below this. It must be lower than the soft threshold, and both must be percentages or both amounts.
      evictionSoftMemory: Pods are evicted after a grace period when free memory stays below this. Write it in the same form as the hard threshold.
      kubeReservedCpu: CPU held back for Kubernetes' own node services, such as `100m`. Unset or empty, it is worked out from the worker's size.
      kubeReservedMemory: Memory held back for Kubernetes' own node services, such as `256Mi`. Unset or empty, it is worked out from the worker's size.
      systemReservedCpu: CPU held back for the operating system, such as `100m`. Unset or empty, it is worked out from the worker's size.
      systemReservedMemory: Memory held back for the operating system, such as `256Mi`. Unset or empty, it is worked out from the worker's size.
  Gpu:
    doc: One GPU given to every worker. List it twice to get two.
    fields:
      name: The device's resource name on the hosts, in the form `vendor.example/model`. Nothing checks that a host has it.
