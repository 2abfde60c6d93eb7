"""The solvers that can be asked for: Z3, and those of python-sat that take assumptions and can be stopped."""

import sys

# By the name that the option takes, which is python-sat's own.
SOLVERS = {
    "z3": "Z3",
    "cadical103": "CaDiCaL 1.0.3",
    "cadical153": "CaDiCaL 1.5.3",
    "cadical195": "CaDiCaL",
    "cadical300": "CaDiCaL 3.0.0",
    "ergo": "Ergo",
    "gluecard3": "Gluecard 3",
    "gluecard4": "Gluecard 4",
    "glucose3": "Glucose 3",
    "glucose4": "Glucose 4",
    "glucose42": "Glucose 4.2",
    "maplechrono": "MapleChrono",
    "maplecm": "MapleCM",
    "maplesat": "MapleSAT",
    "mergesat3": "MergeSat",
    "minicard": "MiniCard",
    "minisat22": "MiniSat",
    "minisatep": "MiniSat EP",
}
# python-sat is built without it there.
if sys.platform == "win32":
    del SOLVERS["ergo"]
# The rest of python-sat's.
UNSUITABLE = ("cryptosat", "kissat404", "lingeling", "minisatgh")
