"""The types of answer: how each is read, compared, shown, stored and filled in."""
