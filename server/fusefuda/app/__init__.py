"""The web application: routes, the socket and their limits."""
