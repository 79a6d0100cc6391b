"""Whole campaigns: their list, the demo, exports, imports and deletion."""
