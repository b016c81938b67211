footprint:
  undecidable: an operator and autoscalers size most of its pods
