"""Quizzes, rosters and the papers that are drawn from them."""
