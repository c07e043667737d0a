"""From vectors to encoded concepts: the exact Ward tree, and its cuts."""
