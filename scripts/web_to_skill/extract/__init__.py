"""HTML in, article out. Every function here is pure."""
