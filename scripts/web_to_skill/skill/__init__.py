"""A finished crawl to a skill ZIP, and what is done with one."""
