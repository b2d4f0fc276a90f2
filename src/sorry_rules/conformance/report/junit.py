"""Writes a report as JUnit XML."""

from collections.abc import Iterable
from xml.etree import ElementTree

from sorry_rules.conformance.report import text
from sorry_rules.conformance.report.report import Report, criteria_of, since_baseline
from sorry_rules.core.messages import counted, join_words


def report_to_junit(report: Report) -> str:
    """Returns the report as JUnit XML, with one test for each rule.

    The file has a failure or an error if and only if `report.passed` is false. A rule's test passes
    if its status is `passed`, fails if one of its findings fails the check, and is otherwise
    skipped. Extra tests report an unusable engine (`engine`), anything that the engine left
    untested (`coverage`), and cases that are worse than in the baseline (`baseline`). With a
    baseline, no rule fails, and neither does `coverage`.
    """
    suite = ElementTree.Element("testsuite", name=report.engine)
    criteria, since = criteria_of(report), since_baseline(report)
    failure = "skipped" if since else "failure"

    def add(name: str, result: str = "", message: str = "", details: Iterable[str] = ()) -> None:
        test = ElementTree.SubElement(suite, "testcase", classname="sorry-rules", name=name)
        if result:  # GitLab shows only the body, so it must never be empty
            body = "\n".join(details) or message
            ElementTree.SubElement(test, result, message=message).text = body

    if report.problem:
        add("engine", "error", report.problem)
    for rule in dict.fromkeys([*report.rules, *(finding.rule for finding in report.findings)]):
        if findings := [finding for finding in report.findings if finding.rule == rule]:
            result = failure if any(map(criteria.fails, findings)) else "skipped"
            message = " ".join(text.headline(report, finding) for finding in findings)
            add(rule, result, message, (text.in_full(report, finding) for finding in findings))
        elif (tally := report.rules[rule]).status == "passed":
            add(rule)
        else:
            causes = [text.id_and_title(report, id) for id in tally.obscured_by]
            by = f" by {join_words(causes)}" if causes else ""
            add(rule, "skipped", tally.status + by)
    if since:
        message = f"{counted(len(since.worse), 'case')} got worse"
        add("baseline", "failure" if since.worse else "", message, text.about_baseline(report))
    if report.untested:
        result = failure if criteria.gaps_fail(report.untested) else "skipped"
        add("coverage", result, ", ".join(report.untested), [text.not_tested(report)])
    suite.set("tests", str(len(suite)))
    for result, total in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{result}"))))
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    xml: bytes = ElementTree.tostring(suites, "us-ascii", xml_declaration=True)
    return xml.decode() + "\n"
