"""Back ends, sieves, the best fit and the driver."""
