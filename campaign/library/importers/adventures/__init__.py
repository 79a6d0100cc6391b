"""Importing an adventure with all that comes with it, and downloading one."""
