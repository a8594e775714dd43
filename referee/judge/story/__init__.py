"""The story judge: does a scene keep the rules? Only `Referee` asks it."""
