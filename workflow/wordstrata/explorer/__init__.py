"""One offline page for exploring words and concepts. Python computes, and `assets/` draws."""
