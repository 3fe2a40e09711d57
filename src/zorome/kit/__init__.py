"""What the games do alike: the roster, asked checks, foes and hiding, and confirming a death."""
