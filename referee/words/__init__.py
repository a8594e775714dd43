"""When two words are the same word, and which words are not to be used. It takes rules alone, and no dictionary."""
