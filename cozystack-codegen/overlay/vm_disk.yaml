kind: VMDisk
doc: A disk for virtual machines. It outlives the machines that use it.
deleting: the disk and everything on it, even while a machine uses it
stage: storage
references:
  - {path: source.disk.name, kind: VMDisk, on-create: true}
fields:
  source:
    doc: What the disk holds at first. Set at most one member; with none it is blank.
    immutable: true
  source.disk:
    doc: Starts as a copy of another disk.
    type: DiskSource
  source.disk.name: The VMDisk to copy, in the same namespace.
  source.http:
    doc: Starts as a downloaded image.
    type: HttpSource
  source.http.url:
    doc: Where to download the image from.
    sensitive: url
  source.image:
    doc: Starts as a copy of one of the platform's images.
    type: ImageSource
  source.image.name: Which of those images to copy.
  source.upload: 'Waits for you to upload an image. Select it with an empty object: null gives a blank disk.'
  optical: Machines see the disk as a CD-ROM drive.
  storage:
    doc: How large the disk is; it can grow, and a smaller value is ignored. Write it with a unit, since on 1.6 a bare number installs and then fails every update.
    risks: shrunk
    loses: data on the disk
  storageClass: The storage class that provides the disk.
  bindImmediately: Allocates the disk straight away, rather than when a machine first uses it.

chart:
  renders-in: tenant
  required:
    - paths: [source]

values:
  - object: DataVolume
    required: [storage]
    unquoted: [source.http.url, storageClass]
    unquoted-amounts: [storage]
    storage-classes: [storageClass]
    constraints:
      - {fields: [source.*], enum: [image, http, upload, disk]}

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

footprint:
  parts:
    - {name: disk, volumes: [{size: .storage, class: .storageClass}]}
