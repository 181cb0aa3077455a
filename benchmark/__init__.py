"""Times real requests to `serve`. docs/performance.md gives the method and the figures."""
