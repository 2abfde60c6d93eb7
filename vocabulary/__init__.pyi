from .word_data import build_language as build_language
