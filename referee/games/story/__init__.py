"""Now, Here and Here & Now, by Côme Martin: one story, told in turns around a moment or a place."""
