"""Other annotation tools' exports. Each reader makes `entries`, and `assembly` makes records."""
