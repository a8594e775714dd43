"""What the referee knows, one module per source."""
