chart:
  renders-in: tenant
  interpolated:
    - paths: ["machines[].hostname", "machines[].mac[]"]
      at: [plain]
    - paths: ["machines[].arch"]
      at: [plain]
      when: machines[].mac
    - paths: ["whitelist[]"]
      at: [quoted]
      when: whitelistHTTP
