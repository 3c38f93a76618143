"""The lessons' charts, and drawing one for a screen."""
