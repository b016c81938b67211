footprint:
  undecidable: its operator derives the number of log and stateless processes
