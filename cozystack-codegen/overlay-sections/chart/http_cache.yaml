chart:
  renders-in: any-namespace
  required:
    - paths: [external, haproxy, nginx]
  resource-blocks:
    - paths: [haproxy.resources]
    - paths: [nginx.resources]
      when: nginx.replicas > 0
  interpolated:
    - paths: ["endpoints[]"]
      at: [block]
    - paths: [storageClass]
      at: [plain]
      when: nginx.replicas > 0
