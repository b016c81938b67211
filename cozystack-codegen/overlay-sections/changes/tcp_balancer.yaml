changes:
  read-when:
    whitelist: whitelistHTTP
    httpAndHttps.targetPorts: httpAndHttps.endpoints
  restarts: [resources, httpAndHttps.mode, httpAndHttps.endpoints, httpAndHttps.targetPorts, whitelistHTTP, whitelist]
