"""The MCP server: live pages, and the search of built skills."""
