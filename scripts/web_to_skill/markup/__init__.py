"""Tools for the HTML tree that extraction and the platforms share."""
