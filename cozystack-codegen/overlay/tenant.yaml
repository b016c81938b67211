kind: Tenant
doc: An isolated namespace for applications and further tenants, named in lower-case letters and digits. It inherits each module that it does not run itself.
deleting: every application in its namespace and in nested tenants, with their data
stage: tenant
makes-namespace: true
unmonitored: true
fields:
  host: The domain that the tenant's services are published under; empty puts it below the parent's. Only platform administrators may set or change it.
  etcd:
    doc: Runs the tenant's own etcd, which Kubernetes clusters need. Leaving it out of an update turns it off.
    destroys: disabled
    loses: the state of every Kubernetes cluster that uses this etcd, in nested tenants too
  monitoring:
    doc: Runs the tenant's own monitoring. Leaving it out of an update turns it off.
    destroys: disabled
    loses: all metrics and logs kept there, those of nested tenants too
  seaweedfs:
    doc: Runs the tenant's own S3 storage, which buckets need. Leaving it out of an update turns it off.
    destroys: disabled
    loses: every bucket kept there, those of nested tenants too
  computeplane:
    doc: Runs a separate cluster for untrusted code, to which the tenant has no kubeconfig. Leaving it out of an update turns it off.
    destroys: disabled
    loses: that cluster, with its workloads and their volumes
  ingress: Runs the tenant's own ingress controller. Turning it off gives up that controller's address.
  gateway: Runs the tenant's own Gateway. Unset is the same as `false`, and null fails the Helm release.
  gatewayClass: Which implementation runs that Gateway; empty takes the platform's. One that the platform does not allow leaves the Gateway broken.
  schedulingClass: The SchedulingClass that decides where the tenant's pods run. If the parent has one, that one applies.
  resourceQuotas: Caps on what the tenant may use, within the parent's. Write plain keys such as `cpu` and `memory`, never `requests.cpu`.
  tracingCentral: Stores the tenant's traces with the root tenant's. It needs `monitoring` here, and central hosting there.

chart:
  renders-in: tenant
  resource-blocks:
    - paths: [resourceQuotas]

values:
  - object: Namespace
    labels: [host, schedulingClass]
  - object: Namespace
    when: not host
    labels: ["{$name}.{$domain}"]
  - object: ResourceQuota
    quotas: [resourceQuotas]
  - object: Job
    releases: ..1.7.2
    names: ["{$tenant}-cleanup"]

footprint:
  undecidable: its modules and what it holds are applications of their own; add up theirs
