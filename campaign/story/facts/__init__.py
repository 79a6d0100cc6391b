"""What has happened in the story, for the GM to remember and for passages to depend on."""
