"""Builds self-contained HTML pages from templates. Jinja2 is imported only when it is needed."""

import re

from sorry_rules.core.messages import printable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but the tab and the line feed


def page(package: str, template: str, **values: object) -> str:
    """Renders a template of `package`, which may extend `page.html`, with `values` escaped.

    The result is pure ASCII, so it does not depend on the encoding of a terminal or a file. A
    control character is spelled out, as in `\\x1b`, so that a terminal does not act on it.
    """
    import jinja2

    loaders = [jinja2.PackageLoader(package), jinja2.PackageLoader(__package__)]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    html = environment.get_template(template).render(values).replace("\r\n", "\n")
    return printable(html, _CONTROL).encode("ascii", "xmlcharrefreplace").decode()
