"""`sorry-rules check`: tests another engine against the rules."""

import click

from sorry_rules import Rules, parse_card
from sorry_rules.cli import check_options
from sorry_rules.cli.check_options import checking_options, report_option
from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.options import note_unused, refuse_with
from sorry_rules.cli.outputs import Output, refuse_to_overwrite
from sorry_rules.cli.terminal import has_color, print_json, progress_bar
from sorry_rules.conformance import report_to_html, report_to_junit, report_to_text
from sorry_rules.conformance.live import Plan, run_command
from sorry_rules.conformance.offline import answer_line, check_file
from sorry_rules.conformance.report.judging import read_baseline, refuse_other_rules
from sorry_rules.conformance.report.values import ABANDONED
from sorry_rules.notation.loose_positions import parse_typed_state

UNUSABLE = 3


@click.command("check", context_settings={"allow_interspersed_args": False})
@click.argument("engine", nargs=-1, metavar="-- COMMAND...")
@click.option(
    "--log",
    metavar="FILE",
    type=input_file,
    help="Check this log of games instead of running an engine. It has one line of JSON for"
    " each position, with the card that was played.",
)
@click.option(
    "--answers",
    metavar="FILE",
    type=input_file,
    help='Check this file instead of running an engine. It is the output of "sorry-rules'
    " corpus\" with your engine's outcomes filled in.",
)
@click.option("--position", metavar="POSITION", help="Test only this position. It needs --card.")
@click.option("--card", metavar="CARD", help="Use this card with --position.")
@click.option(
    "--baseline",
    metavar="REPORT",
    type=input_file,
    help="Fail only if a case is worse than in this earlier report, saved from --json.",
)
@click.option(
    "--only-failed",
    metavar="REPORT",
    type=input_file,
    help="Test only the cases that failed in this earlier report, saved from --json.",
)
@report_option("--junit", "Also write the report to this file as JUnit XML.")
@report_option("--record", "Also write the engine's answers to this file, for use with --answers.")
@checking_options
def command(
    engine: tuple[str, ...],
    log: str | None,
    answers: str | None,
    position: str | None,
    card: str | None,
    baseline: str | None,
    only_failed: str | None,
    junit: str | None,
    record: str | None,
    rules: Rules | None,
    strict: bool,
    known: str | None,
    timeout: float,
    cases: int | None,
    seed: int,
    html: str | None,
    as_json: bool,
) -> int:
    """Test another Sorry! engine, and name the rules that it breaks.

    COMMAND starts the engine, and goes after all options. The engine is sent test cases, each a
    position and a card, as lines of JSON. It replies with the boards that the card can lead to.
    "sorry-rules adapter" writes a program to start from. To check a file instead, use --log or
    --answers.

    The engine runs with your own permissions, so run untrusted code in a container.

    The exit status is 0 if the engine passes, 1 if it fails, and 3 if it gives no usable answers.

    \b
    Examples:
      sorry-rules check -- sorry-rules engine --rules classic
      sorry-rules check --html report.html -- python3 adapter.py
    """
    if sum(map(bool, (engine, log, answers))) != 1:
        raise click.UsageError("give one of -- COMMAND, --log FILE and --answers FILE")
    if as_json and engine and engine[0].lower().endswith(".json"):
        raise click.UsageError("--json takes no file: it prints the report, so redirect it with >")
    if bool(position) != bool(card) or (position and not engine):
        raise click.UsageError("--position and --card go together, and with a command")
    if record and not engine:
        raise click.UsageError("--record needs a command, whose answers it saves")
    if not engine:
        note_unused("--log" if log else "--answers", "timeout", "cases", "seed")
    if position:
        refuse_with("--position", "only_failed")
    refuse_to_overwrite([log, answers, known, baseline, only_failed], [html, junit, record], engine)
    page, xml, recording = Output(html, "html"), Output(junit, "xml"), Output(record, "jsonl")
    accepted = check_options.known_ids(known)
    earlier = {path: check_options.earlier_report(path) for path in (baseline, only_failed) if path}
    recorded: list[str] = []
    failed = None
    if only_failed:
        failed_rules, failed = read_baseline(earlier[only_failed])
        rules = rules or failed_rules
        refuse_other_rules(failed_rules, rules)
    if path := log or answers:
        report = check_file(path, rules, is_log=bool(log), failed=failed)
    else:
        only = None
        if position and card:
            note_unused("--position", "cases", "seed")
            only = parse_typed_state(position), parse_card(card)
            if not rules and "rules" in position.lower():  # otherwise use the engine's rules
                rules = only[0].rules
        with progress_bar("checking") as progress:
            plan = Plan(
                rules=rules,
                cases=cases,
                seed=seed,
                only=only,
                failed=failed,
                earlier_rules=read_baseline(earlier[baseline])[0] if baseline else None,
                progress=progress,
                record=(lambda trial: recorded.append(answer_line(trial))) if record else None,
            )
            report = run_command(engine, timeout, plan)
    report = report.judged(known=accepted, strict=strict, baseline=earlier.get(baseline or ""))
    recording.is_partial = bool(report.problem) or ABANDONED in report.untested
    with check_options.reports_first(
        (page, lambda: report_to_html(report)),
        (xml, lambda: report_to_junit(report)),
        *([(recording, lambda: "".join(recorded))] if recorded else []),
    ):
        if as_json:
            print_json(report.to_json())
        else:
            print(report_to_text(report, ansi=has_color()))
    return UNUSABLE if report.problem else int(not report.passed)
