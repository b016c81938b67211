changes:
  read-when:
    instanceType: not resources.cpu or not resources.memory
  inherits:
    substrate: kubevirt
    kubelet.evictionHardMemory: 7%
    kubelet.evictionSoftMemory: 10%
  effects:
    - {field: cluster, refused: "this is fixed at creation; restore the old value, or create another application", rule: nodes.cluster-fixed}
    - {field: substrate, refused: "this is fixed at creation; restore the old value, or create another application", rule: substrate.fixed}
    - {field: talos.installerRepository, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - {field: kubelet, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
