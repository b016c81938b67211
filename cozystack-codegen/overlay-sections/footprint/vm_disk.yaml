footprint:
  parts:
    - {name: disk, volumes: [{size: .storage, class: .storageClass}]}
