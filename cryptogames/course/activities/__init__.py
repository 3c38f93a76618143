"""What a lesson lets students do, beyond its games and questions."""
