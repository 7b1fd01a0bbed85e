"""Typed answers in, verdicts and named mistakes out."""
