"""Finding, loading and running players, in this process or in workers."""
