"""The HTTP API. A view checks access, calls one action or query, and names its shapes."""
