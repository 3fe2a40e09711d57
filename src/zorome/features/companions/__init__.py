"""Characters who belong to nobody: they grow by themselves, and can be dismissed or taken over."""
