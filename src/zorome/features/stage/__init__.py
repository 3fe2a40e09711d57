"""The present scene, and portraits."""
