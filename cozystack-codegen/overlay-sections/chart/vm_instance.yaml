chart:
  renders-in: tenant
  required:
    - paths: [external]
  interpolated:
    - paths: ["disks[].bus", "gpus[].name"]
      at: [plain]
