changes:
  read-when:
    host: users
  restarts: [resources, users, host]
