"""The files that ConceptX and NeuroX users hold."""
