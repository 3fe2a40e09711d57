"""An adventure as one file with its pictures and music, and as a booklet."""
