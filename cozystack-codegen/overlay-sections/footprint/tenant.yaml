footprint:
  undecidable: its modules and what it holds are applications of their own; add up theirs
