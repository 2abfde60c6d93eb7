from .setters_list import offensive_words as offensive_words
from .setters_list import zipf_of as zipf_of
from .vetting import vetted as vetted
from .word_data import build_language as build_language
