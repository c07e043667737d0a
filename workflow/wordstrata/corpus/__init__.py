"""From a corpus to the table of occurrences that everything else refers to."""
