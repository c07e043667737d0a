"""LMExplorer: how much does a word's vector depend on its context?"""
