"""A notebook as JupyterLab shows it. `course.prose` and `course.pages` load these modules on first use.

The site's Python, in the browser, has none of their libraries.
"""
