footprint:
  parts: []
