"""What each kind of puzzle looks like, as a `View`."""
