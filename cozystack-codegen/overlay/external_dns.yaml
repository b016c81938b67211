kind: ExternalDNS
doc: Keeps records at a DNS provider in step with what the tenant publishes.
child-releases: [-system]
unmonitored: true
fields:
  provider: Who hosts the zones. It must be set, and only the block of that name is read.
  domainFilters: Only names under these domains are touched. Empty allows every zone that the credentials reach.
  policy: Whether records are only created, also updated (`upsert-only`) or deleted too (`sync`).
  extraArgs:
    doc: More command-line flags. The same entry twice fails the Helm release.
    sensitive: true
  gatewayAPI: Also makes records for the host names of Gateway API routes.
  annotationPrefix: Makes this instance read annotations with another prefix, so that two instances can split the work.
  cloudflare: 'For Cloudflare: `apiToken`, or `apiKey` with `apiEmail`. Write `proxied` as a boolean, since the string `"false"` turns it on.'
  cloudflare.apiToken:
    sensitive: true
  cloudflare.apiKey:
    sensitive: true
  aws: 'For Route 53: `accessKeyId`, `secretAccessKey`, `region` and `zoneType`.'
  aws.accessKeyId:
    sensitive: true
  aws.secretAccessKey:
    sensitive: true
  azure: 'For Azure: `tenantId`, `subscriptionId`, `resourceGroup`, `aadClientId` and `aadClientSecret`.'
  azure.aadClientSecret:
    sensitive: true
  google: 'For Google Cloud: `project` and `serviceAccountKey`.'
  google.serviceAccountKey:
    sensitive: true
  digitalocean: 'For DigitalOcean: `token`.'
  digitalocean.token:
    sensitive: true
  linode: 'For Linode: `token`.'
  linode.token:
    sensitive: true
  ovh: 'For OVH: `endpoint`, `applicationKey`, `applicationSecret` and `consumerKey`.'
  ovh.applicationKey:
    sensitive: true
  ovh.applicationSecret:
    sensitive: true
  ovh.consumerKey:
    sensitive: true
  exoscale: 'For Exoscale: `apiKey` and `apiSecret`.'
  exoscale.apiKey:
    sensitive: true
  exoscale.apiSecret:
    sensitive: true
  godaddy: 'For GoDaddy: `apiKey` and `apiSecret`.'
  godaddy.apiKey:
    sensitive: true
  godaddy.apiSecret:
    sensitive: true
  resources:
    doc: CPU and memory of the controller. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for the controller.
    type: ResourcesPreset

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: ["domainFilters[]", annotationPrefix]
      at: [item-end]

values:
  - object: Deployment
    unquoted: ["extraArgs[]", "--domain-filter={domainFilters[]}"]
    resources: [resources]
  - object: Role
    unquoted: [$name]

changes:
  read-when:
    cloudflare: provider == cloudflare
    cloudflare.apiKey: not cloudflare.apiToken
    cloudflare.apiEmail: not cloudflare.apiToken
    aws: provider == aws
    digitalocean: provider == digitalocean
    linode: provider == linode
    ovh: provider == ovh
    exoscale: provider == exoscale
    godaddy: provider == godaddy
  # The other providers' settings never reach the pod.
  restarts:
    - resources
    - provider
    - policy
    - domainFilters
    - extraArgs
    - gatewayAPI
    - annotationPrefix
    - cloudflare.apiToken
    - cloudflare.apiKey
    - cloudflare.apiEmail
    - aws.accessKeyId
    - aws.secretAccessKey
    - aws.region
    - digitalocean
    - linode
    - ovh
    - exoscale
    - godaddy

footprint:
  parts:
    - {name: controller, containers: [{preset: .resourcesPreset, resources: .resources}]}
