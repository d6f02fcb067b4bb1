"""The search index: its writer, and the modules that query it from inside a skill."""
