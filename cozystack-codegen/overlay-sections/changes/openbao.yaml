changes:
  volumes: [size]
  restarts: [resources, seal.type, seal.secretName, seal.previousSecretName]
  effects:
    - {field: replicas, flips: replicas > 1, restarts: "the servers, with another storage backend"}
    - {field: size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - field: seal.type
      before: seal.type == static
      refused: a static seal cannot go back to shamir; keep it
      rule: openbao.seal-change
