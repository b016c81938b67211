kind: Ingress
doc: A tenant's ingress controller, always named `ingress`. The Tenant's `ingress` switch makes it.
stage: foundation
module: {name: ingress, switch: ingress}
child-releases: [-system]
fields:
  replicas: How many controller pods run.
  whitelist: The networks, as CIDRs, that may connect. Empty lets everyone in, and entries are not checked.
  cloudflareProxy: Takes the client's address from Cloudflare's headers. It cannot be combined with `proxyProtocol`.
  proxyProtocol: Expects a PROXY header on every connection, so the balancer in front has to send one. It is refused for the ingress that publishes the platform itself.
  resources:
    doc: CPU and memory of each controller pod. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each controller pod.
    type: ResourcesPreset
