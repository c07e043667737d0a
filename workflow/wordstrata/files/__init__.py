"""Reading and fetching the files that users bring."""
