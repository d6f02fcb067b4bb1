"""One page on demand: its article, or typed fields."""
