"""All that an outcome has to say besides its solutions, as data. `present/wording/` has a sentence for each class."""
