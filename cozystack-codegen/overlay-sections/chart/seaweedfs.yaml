chart:
  renders-in: tenant
  quorums:
    - paths: [master.replicas]
      when: topology != Client
  modules:
    ingress:
      paths: [""]
      when: topology != Client
