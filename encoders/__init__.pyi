from .arithmetic.smt import encode as encode
from .arithmetic.smt_text import cryptarithm_smt as cryptarithm_smt
from .words.smt_text import codeword_smt as codeword_smt
