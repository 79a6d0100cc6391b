"""What follows a blow: saves, their consequences, and the GM's last word on the gravest."""
