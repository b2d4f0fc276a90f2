"""`sorry-rules check`."""

import click

from sorry_rules import Rules, parse_card, parse_state
from sorry_rules.cli.check_options import checking_options, known_ids, report_option, write_report
from sorry_rules.cli.options import note_unused
from sorry_rules.cli.streams import input_file, refuse_to_overwrite
from sorry_rules.cli.terminal import has_color, print_json, progress_bar
from sorry_rules.conformance import (
    check_answers,
    check_log,
    report_to_html,
    report_to_junit,
    report_to_text,
)
from sorry_rules.conformance.live import Plan, run_command

UNUSABLE = 3


@click.command("check", context_settings={"allow_interspersed_args": False})
@click.argument("engine", nargs=-1, metavar="-- COMMAND...")
@click.option("--log", metavar="FILE", type=input_file, help="Check a log of games.")
@click.option("--answers", metavar="FILE", type=input_file, help="Check the answers to a corpus.")
@click.option("--position", metavar="POSITION", help="With --card: ask this one case alone.")
@click.option("--card", metavar="CARD", help="With --position: its card.")
@report_option("--junit", "Also write JUnit XML.")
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
    if as_json and engine and engine[0].lower().endswith(".json"):
        raise click.UsageError("--json takes no file: it prints the report, so redirect it with >")
    if bool(position) != bool(card) or (position and not engine):
        raise click.UsageError("--position and --card go together, and with a command")
    if not engine:
        note_unused("--log" if log else "--answers", "timeout", "cases", "seed")
    refuse_to_overwrite([log, answers, known, *engine], [html, junit])
    accepted = known_ids(known)
    if log:
        report = check_log(log, rules=rules)
    elif answers:
        report = check_answers(answers, rules=rules)
    else:
        only = None
        if position and card:
            note_unused("--position", "cases", "seed")
            only = parse_state(position), parse_card(card)
            if not rules and "rules" in position.lower():  # else the engine's own apply
                rules = only[0].rules
        with progress_bar("checking") as progress:
            plan = Plan(rules=rules, cases=cases, seed=seed, only=only, progress=progress)
            report = run_command(engine, timeout, plan)
    report = report.judged(known=accepted, strict=strict)
    if as_json:
        print_json(report.to_json())
    else:
        print(report_to_text(report, ansi=has_color()))
    write_report(html, "html", lambda: report_to_html(report))
    write_report(junit, "xml", lambda: report_to_junit(report))
    return UNUSABLE if report.problem else int(not report.passed)
