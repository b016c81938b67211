kind: Workload
doc: What one pod, volume, Service or bucket of an application uses. It has no spec.
fields:
  status: The usage, as the platform has recorded it.
  status.kind: The software, such as `redis`.
  status.operational: True while it is up.
  status.resources: The amounts that it holds, by the resource's name.
  status.type: Its role, such as `sentinel`.
