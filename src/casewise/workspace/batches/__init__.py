"""Checks files a batch at a time, in one process or several. Between batches, only plain data is kept."""
