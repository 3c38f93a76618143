"""A class list: reading it, telling whom a typed name means, and writing marks for its platform."""
