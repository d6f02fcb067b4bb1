"""Filling in the variables and links that a generator would put into a page. Nothing is run."""
