chart:
  renders-in: tenant
  required:
    - paths: [source]
