values:
  - object: BucketAccess
    names: ["{$release}-{users.*}"]
  - object: Job
    releases: ..1.7.2
    names: ["{$release}-cleanup-acme"]
