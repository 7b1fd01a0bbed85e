"""Nearest neighbours, decision trees and naive Bayes."""
