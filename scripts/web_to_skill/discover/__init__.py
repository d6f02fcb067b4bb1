"""Entry URL to URL list."""
