changes:
  restarts: [resources]
