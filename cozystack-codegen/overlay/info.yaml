kind: Info
doc: The module that publishes a tenant's kubeconfig and service account token. It has no settings.
fields: {}
