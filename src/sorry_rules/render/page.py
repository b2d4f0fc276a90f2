"""Builds self-contained HTML pages from templates. Jinja2 is imported only when it is needed."""


def page(package: str, template: str, **values: object) -> str:
    """Renders a template of `package`, which may extend `page.html`, with `values` escaped.

    The result is pure ASCII, so it does not depend on the encoding of a terminal or a file.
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
    html = environment.get_template(template).render(values)
    return html.encode("ascii", "xmlcharrefreplace").decode()
