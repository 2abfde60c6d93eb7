from .codewords.making import new_codewords as new_codewords
from .cryptarithms.making import new_cryptarithms as new_cryptarithms
from .encoding import encoded as encoded
from .numerals import number_words as number_words
