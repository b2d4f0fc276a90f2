"""`sorry-rules matrix`: tests several engines and compares them."""

import os
import shlex
from pathlib import Path

import attrs
import click

from sorry_rules import NotationError, Rules
from sorry_rules.cli import check_options
from sorry_rules.cli.check_options import checking_options, report_option
from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.outputs import Output, refuse_to_overwrite
from sorry_rules.cli.signals import hold_signals
from sorry_rules.cli.terminal import print_json, progress_bar
from sorry_rules.conformance import Report
from sorry_rules.conformance.live import Plan, run_command
from sorry_rules.conformance.report.pages import matrix_to_csv, matrix_to_html
from sorry_rules.core.messages import excerpt


@click.command("matrix")
@click.argument("file", type=input_file)
@report_option("--csv", "Also write the table of engines and rules to this file as CSV.")
@checking_options
def command(
    file: str,
    csv: str | None,
    rules: Rules | None,
    strict: bool,
    known: str | None,
    timeout: float,
    cases: int | None,
    seed: int,
    html: str | None,
    as_json: bool,
) -> int:
    """Test several engines, and show which rules each one breaks.

    This runs "sorry-rules check" on each engine, and prints one line for each. Use --html or --csv
    for the full table of engines and rules. The exit status is 1 if any engine fails.

    FILE lists the engines, one per line, as "name: command". The commands run in FILE's folder,
    without a shell. They have your own permissions, so run untrusted code in a container.

    \b
    Example, where engines.txt has the line "ours: sorry-rules engine":
      sorry-rules matrix engines.txt --html matrix.html
    """
    engines, accepted = read_engines(file), check_options.known_ids(known)
    plan, folder = Plan(rules=rules, cases=cases, seed=seed), str(Path(file).parent)
    sources = [str(Path(folder, word)) for _, words in engines for word in words]
    refuse_to_overwrite([file, known], [html, csv], sources)
    page, table = Output(html, "html"), Output(csv, "csv")
    reports: list[Report] = []
    try:
        with progress_bar("checking") as progress:
            for name, words in engines:
                progress(len(reports), len(engines))
                report = attrs.evolve(run_command(words, timeout, plan, folder), engine=name)
                reports.append(report.judged(known=accepted, strict=strict))
    finally:  # after a Ctrl-C, still report the engines that were checked
        hold_signals()
        page.is_partial = table.is_partial = len(reports) < len(engines)
        if reports:
            with check_options.reports_first(
                (page, lambda: matrix_to_html(reports)),
                (table, lambda: matrix_to_csv(reports)),
            ):
                _print(reports, as_json)
    return int(not all(report.passed for report in reports))


def _print(reports: list[Report], as_json: bool) -> None:
    for report in reports:
        broken = ", ".join(rule for rule, tally in report.rules.items() if tally.status == "failed")
        if as_json:
            print_json(report.to_json())
        else:
            print(f"{report.engine:24} {report.verdict:9} {report.problem or broken}".rstrip())


def read_engines(path: str) -> list[tuple[str, list[str]]]:
    engines = []
    for number, line in check_options.list_lines(path, "the list of engines"):
        name, _, rest = line.partition(":")
        try:
            words = shlex.split(rest.replace("\\", "\\\\") if os.name == "nt" else rest)
        except ValueError as error:
            raise NotationError(f"line {number}: {str(error).lower()}") from None
        if not words:
            raise NotationError(f"line {number}: write a name, a colon and a command")
        engines.append((excerpt(name.strip(), 80), words))
    if not engines:
        raise NotationError("the list of engines is empty")
    return engines
