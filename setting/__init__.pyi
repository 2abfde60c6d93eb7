from .encoding import encoded as encoded
from .numerals import number_words as number_words
