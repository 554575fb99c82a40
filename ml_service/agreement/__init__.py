"""Agreement between annotators. docs/measures.md defines each figure and its interval."""
