"""Files, folders, ZIPs and git repositories as sources."""
