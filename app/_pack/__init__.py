"""The director's pack: everything on paper, from one checked schedule."""
