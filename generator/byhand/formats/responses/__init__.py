"""The table in which a class's answers are typed."""
