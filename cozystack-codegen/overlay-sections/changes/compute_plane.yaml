changes:
  read-when:
    nodeGroups.*.instanceType: not nodeGroups.*.resources.cpu or not nodeGroups.*.resources.memory
