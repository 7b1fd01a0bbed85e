"""The formulas of an instructor's own questions: read, worked out exactly, and written out."""
