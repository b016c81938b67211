changes:
  effects:
    - field: storage
      change: shrunk
      refused: a disk never shrinks, so this is ignored; keep its size
      rule: vm-disk.change-ignored
    - field: source
      versions: "..1.7"
      refused: an existing disk keeps its source; make a new VMDisk
      rule: vm-disk.change-ignored
    - {field: source, versions: "1.7..", refused: "this is fixed at creation; restore the old value, or create another application", rule: vm-disk.source-fixed}
    - {field: storageClass, refused: "this is fixed at creation; restore the old value, or create another application", rule: vm-disk.storage-class-fixed}
    - field: storage
      change: grown
      name-over: 36
      versions: "..1.7.2"
      refused: the Job that resizes the disk would get a name over 63 characters; clone the disk under a shorter name
