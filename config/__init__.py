"""Hosting: settings, routing, the Daphne server and the `veillee` command."""
