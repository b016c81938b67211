kind: Bucket
doc: An S3 bucket in the tenant's SeaweedFS.
deleting: the bucket and its objects, unless `locking` is on
stage: storage
needs-modules: [seaweedfs]
child-releases: [-system]
fields:
  locking:
    doc: Makes a bucket with object locking, which outlives the application.
    risks: changed
    loses: the bucket's objects
  storagePool:
    doc: The SeaweedFS pool that holds the objects; empty is the main one. Nothing checks that the pool exists.
    risks: changed
    loses: the bucket's objects
  users:
    doc: Accounts by name, each with a Secret of S3 keys. A bucket with no users has no credentials.
    type: User
  users.*.readonly: Lets the account read objects and change nothing.

chart:
  renders-in: tenant
  interpolated:
    - paths: [users.*]
      keys: true
      at: [plain-middle, plain-end]

values:
  - object: BucketAccess
    names: ["{$release}-{users.*}"]
  - object: Job
    releases: ..1.7.2
    names: ["{$release}-cleanup-acme"]

changes:
  effects:
    - {field: storagePool, refused: "a bucket keeps the pool that it was created in; create another Bucket"}
    - {field: locking, flips: locking, refused: "locking is chosen when a bucket is created; create another Bucket"}

footprint:
  not-counted: [the objects in the bucket]
  parts:
    - name: web interface
      containers: [{limits: {cpu: 500m, memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}]
