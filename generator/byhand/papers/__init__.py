"""Quiz files, class lists, papers and the folders of runs."""
