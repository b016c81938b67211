changes:
  read-when:
    whitelist: whitelistHTTP
  restarts: [resources, httpAndHttps, whitelistHTTP, whitelist]
