"""Finished problems for Moodle, Canvas, Anki and the offline practice page."""
