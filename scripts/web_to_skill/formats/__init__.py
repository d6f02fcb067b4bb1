"""The files that stages hand to each other: one module reads and writes each."""
