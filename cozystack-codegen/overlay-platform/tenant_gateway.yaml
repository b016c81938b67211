kind: TenantGateway
doc: A tenant's Gateway and its certificates. A Tenant with `gateway` on gets one, and only an operator has access.
types:
  SecretKeyRef:
    doc: Names one value of a Secret in the same namespace.
    fields:
      key: The value's key.
      name: The Secret.
      optional: True lets the Secret or the key be missing.
fields:
  spec: The domain to serve, and how it gets certificates.
  spec.apex: The tenant's domain. Only it and the names below it are served.
  spec.attachedNamespaces: Namespaces, besides the tenant's own, whose routes may use the Gateway.
  spec.certMode: Where certificates come from.
  spec.dns01: How a DNS challenge is answered. It counts only in the mode `dns01`.
  spec.dns01.provider: Who hosts the zone. Fill in the block of the same name.
  spec.dns01.cloudflare: Access to a zone at Cloudflare.
  spec.dns01.cloudflare.apiTokenSecretRef:
    doc: A token that may read the zone and edit its records.
    type: SecretKeyRef
  spec.dns01.digitalocean: Access to a zone at DigitalOcean.
  spec.dns01.digitalocean.tokenSecretRef:
    doc: A token that may edit the zone.
    type: SecretKeyRef
  spec.dns01.rfc2136: Access to a name server that takes signed updates.
  spec.dns01.rfc2136.nameserver: Its host and port.
  spec.dns01.rfc2136.tsigAlgorithm: How updates are signed.
  spec.dns01.rfc2136.tsigKeyName: What the server calls the signing key.
  spec.dns01.rfc2136.tsigSecretSecretRef:
    doc: The signing key.
    type: SecretKeyRef
  spec.dns01.route53: Access to a zone at Route 53.
  spec.dns01.route53.accessKeyID: The id of the AWS key. Leave it unset where the pod has a role of its own.
  spec.dns01.route53.region: The AWS region to talk to.
  spec.dns01.route53.secretAccessKeySecretRef:
    doc: The secret half of the AWS key.
    type: SecretKeyRef
  spec.gatewayClassName: The GatewayClass that implements it.
  spec.issuerName: Which of Let's Encrypt's two services signs the certificates.
  spec.tlsPassthroughServices: Services that end TLS themselves. Each gets a listener of its own.
  spec.wildcardSecretRef:
    doc: The TLS Secret to serve in the mode `existingSecret`.
    type: LocalRef
  status: Whether the Gateway serves.
  status.observedGeneration: The `metadata.generation` that this status is about.
  status.listeners:
    doc: The state of each listener.
    type: Listener
  status.listeners[].certificateName: The Certificate that it serves.
  status.listeners[].hostname: The name that it answers to.
  status.listeners[].name: What the Gateway calls it.
  status.listeners[].ready: True once it has its certificate and is accepted.
  status.listeners[].reason: In one word, why it is not ready.
  status.conditions:
    doc: What the controller has found.
    type: Condition
