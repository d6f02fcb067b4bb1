"""OpenAPI 2.0 to 3.2 as one article, with a section for each operation."""
