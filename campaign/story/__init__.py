"""Scenes, the notebook and the recap."""
