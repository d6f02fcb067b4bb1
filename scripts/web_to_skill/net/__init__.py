"""URL rules, the address guard, robots.txt, HTTP and the browser."""
