"""A real terminal: lines that only answer what was asked, and secrets that leave no trace."""
