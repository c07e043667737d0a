"""Set the results of the papers' studies beside the published ones."""
