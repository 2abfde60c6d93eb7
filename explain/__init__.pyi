from .arithmetic.faults import sum_faults as sum_faults
from .arithmetic.steps import digit_steps as digit_steps
from .claims import check_claims as check_claims
from .words.faults import check_against_likely_keys as check_against_likely_keys
from .words.faults import check_in_dictionary as check_in_dictionary
from .words.faults import word_faults as word_faults
from .words.readings import settled_reading as settled_reading
