"""Turn a documentation site into an Agent Skill."""

__version__ = "0.5.0"
