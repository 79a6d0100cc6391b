"""What the campaign remembers, the branches that follow from it, and prepared scenes."""
