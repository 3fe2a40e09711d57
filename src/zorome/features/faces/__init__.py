"""Choosing a face: drawn parts, an emblem, or uploaded pictures."""
