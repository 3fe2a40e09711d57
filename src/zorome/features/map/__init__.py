"""Maps: what the party has seen of them, moving about on them, and drawing them up."""
