"""One URL in, one checked page out: by HTTP where that is safe, else by the browser."""
