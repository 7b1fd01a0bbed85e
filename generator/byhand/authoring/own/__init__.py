"""An instructor's own question, which is written as data, made into a kind like any other."""
