from .setters_list import setters_words as setters_words
from .vetting import vetted as vetted
from .word_data import build_language as build_language
