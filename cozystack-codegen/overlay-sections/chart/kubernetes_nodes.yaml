chart:
  renders-in: tenant
  required:
    - paths: [version, talos, images]
  interpolated:
    - paths: [images.kubectl]
      at: [quoted]
      releases: "..1.7"
