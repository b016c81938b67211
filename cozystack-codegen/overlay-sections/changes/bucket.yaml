changes:
  effects:
    - {field: storagePool, refused: "a bucket keeps the pool that it was created in; create another Bucket"}
    - {field: locking, flips: locking, refused: "locking is chosen when a bucket is created; create another Bucket"}
