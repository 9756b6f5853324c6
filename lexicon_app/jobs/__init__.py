"""Long work, run by a worker while its page shows progress."""
