chart:
  renders-in: tenant
