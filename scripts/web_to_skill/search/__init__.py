"""The search index: its writer, and the modules that query it from inside a skill."""

# The files of this package that a skill needs beside `launcher.py`.
SHIPPED = ("__init__.py", "answer.py", "index.py", "query.py", "rank.py", "read.py", "terms.py")
