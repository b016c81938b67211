chart:
  renders-in: tenant
  interpolated:
    - paths: [users.*]
      keys: true
      at: [plain-middle, plain-end]
