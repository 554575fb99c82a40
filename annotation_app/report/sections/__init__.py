"""Each section yields its blocks, and its sentences for the methods paragraph."""
