"""Scenes, the notebook, the recap and the demo."""
