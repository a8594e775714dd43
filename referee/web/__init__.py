"""The table in browsers: `referee host`."""
