"""Reading scanned answer sheets. Only `pages`, and what it imports, needs OpenCV."""
