"""Measuring the referee and its players: cases, scores, self-play and the audition."""
