"""Self-contained HTML pages. Jinja2 is loaded only when one is made."""


def page(package: str, template: str, **values: object) -> str:
    """Fill a template of `package`, which may extend `page.html`. Every value is escaped.

    The page is pure ASCII, so it survives any terminal or file that it is sent through.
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
