"""A referee and co-narrator for Nebula, Now, Here and Here & Now."""

__version__ = "0.1.0"
