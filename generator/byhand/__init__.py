"""k-means exam practice, solved exactly and worked by hand."""
