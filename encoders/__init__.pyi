from .arithmetic.cnf_puzzle import encode_in_tables as encode_in_tables
from .arithmetic.cnf_puzzle import has_tables as has_tables
from .arithmetic.roots import RootCheck as RootCheck
from .arithmetic.smt import encode as encode
from .arithmetic.smt_text import cryptarithm_smt as cryptarithm_smt
from .cnf import TooManyClausesError as TooManyClausesError
from .identity import made_by as made_by
from .words.smt_text import codeword_smt as codeword_smt
