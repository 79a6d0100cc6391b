"""Reads creatures' stat blocks as other games print them. See docs/stat-blocks.md.

`reading.read_blocks` finds those of a text, and `documents.block_in` reads one of JSON or YAML.
Both give a `printed.StatBlock`, which `spec.written` puts in the pack format.
"""
