"""From a kind to a finished problem: banks, chains, drawing and wording."""
