chart:
  renders-in: tenant
  required:
    - paths: [tls, kafka, zookeeper]
  resource-blocks:
    - paths: [kafka.resources]
    - paths: [zookeeper.resources]
      releases: "..1.7"
  interpolated:
    - paths: [kafka.storageClass]
      at: [plain]
    - paths: ["topics[].name"]
      at: [quoted]
  memory:
    - paths: [kafka]
      needs-more-than: 512Mi
    - paths: [zookeeper]
      needs-more-than: 512Mi
      releases: "..1.7"
  quorums:
    - paths: [zookeeper.replicas]
      releases: "..1.7"
