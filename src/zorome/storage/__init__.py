"""What is on the disk: the journal, its patches and upgrades, and pictures. Nothing here knows a rule."""
