from .notebook import notebook_html as notebook_html
