"""The web application, its jobs and its command line."""
