"""URL list to snapshots and their index."""
