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
