values:
  - object: DataVolume
    required: [storage]
    unquoted: [source.http.url, storageClass]
    unquoted-amounts: [storage]
    storage-classes: [storageClass]
    constraints:
      - {fields: [source.*], enum: [image, http, upload, disk]}
