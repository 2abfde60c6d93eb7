from .notebook import notebook_html as notebook_html
from .sheets.document import pdf_of as pdf_of
