"""`sorry-rules check`."""

import click

from sorry_rules import Rules, parse_card, parse_state
from sorry_rules.cli.checking import checking_options, known_ids, write_file
from sorry_rules.cli.terminal import has_color, print_json, progress_bar
from sorry_rules.conformance import check_answers, check_log, report_html, report_junit, report_text
from sorry_rules.conformance.live import Plan, run_command

UNUSABLE = 3


@click.command("check", context_settings={"allow_interspersed_args": False})
@click.argument("engine", nargs=-1, metavar="-- COMMAND...")
@click.option("--log", metavar="FILE", help="Check a log of games, not a command.")
@click.option("--answers", metavar="FILE", help="Check an engine's answers to a corpus.")
@click.option("--position", metavar="POSITION", help="With --card: ask this one case alone.")
@click.option("--card", metavar="CARD")
@click.option("--junit", metavar="FILE", help="Also write JUnit XML.")
@checking_options
def command(
    engine: tuple[str, ...],
    log: str | None,
    answers: str | None,
    position: str | None,
    card: str | None,
    junit: str | None,
    rules: Rules | None,
    strict: bool,
    known: str | None,
    timeout: float,
    cases: int | None,
    seed: int,
    html: str | None,
    as_json: bool,
) -> int:
    """Validate an engine, and name the rules that it breaks.

    The engine runs with your own rights: put a stranger's code in a container.
    """
    if sum(map(bool, (engine, log, answers))) != 1:
        raise click.UsageError("give one of -- COMMAND, --log FILE and --answers FILE")
    if bool(position) != bool(card) or (position and not engine):
        raise click.UsageError("--position and --card go together, and with a command")
    accepted = known_ids(known)
    if log:
        report = check_log(log, rules=rules)
    elif answers:
        report = check_answers(answers, rules=rules)
    else:
        only = None
        if position and card:
            only = parse_state(position, rules=rules or "family"), parse_card(card)
        with progress_bar("checking") as progress:
            plan = Plan(rules=rules, cases=cases, seed=seed, only=only, progress=progress)
            report = run_command(engine, timeout, plan)
    report = report.judged(known=accepted, strict=strict)
    if as_json:
        print_json(report.to_json())
    else:
        print(report_text(report, color=has_color()))
    write_file(html, lambda: report_html(report))
    write_file(junit, lambda: report_junit(report))
    return UNUSABLE if report.problem else int(not report.passed)
