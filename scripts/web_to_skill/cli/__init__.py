"""Front ends: parse arguments, call a stage, print the result."""
