kind: Info
doc: The module that publishes a tenant's kubeconfig and service account token. It has no settings.
module: {name: info}
unmonitored: true
takes-no-fields: true
fields: {}

chart:
  renders-in: tenant

footprint:
  parts: []
