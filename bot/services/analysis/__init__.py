"""The worker process, its jobs, and solved tables."""
