"""Making a hero, and carrying one to another campaign as a file."""
