"""Writes a report as JUnit XML."""

from xml.etree import ElementTree

from sorry_rules.conformance.report.report import Report, criteria_of, since_baseline
from sorry_rules.conformance.report.text import finding_lines, heading
from sorry_rules.core.messages import counted


def report_to_junit(report: Report) -> str:
    """Returns the report as JUnit XML, with one test for each rule.

    A rule's test passes or fails if its status is `passed` or `failed`, and is otherwise skipped.
    Extra tests report an unusable engine (`engine`), cases that are worse than in the baseline
    (`baseline`), and anything that the engine left untested (`coverage`).
    """
    suite = ElementTree.Element("testsuite", name=report.engine)

    def add(name: str, result: str = "", message: str = "", text: str = "") -> None:
        test = ElementTree.SubElement(suite, "testcase", classname="sorry-rules", name=name)
        if result:
            ElementTree.SubElement(test, result, message=message).text = text

    if report.problem:
        add("engine", "error", report.problem)
    for rule, tally in report.rules.items():
        how = tally.status
        findings = [finding for finding in report.findings if finding.rule == rule]
        text = "\n".join(line for finding in findings for line in finding_lines(finding))
        result = {"passed": "", "failed": "failure"}.get(how, "skipped")
        add(rule, result, "; ".join(heading(report, each) for each in findings) or how, text)
    if (since := since_baseline(report)) and since.worse:
        add("baseline", "failure", f"{counted(len(since.worse), 'case')} got worse")
    if report.untested:
        result = "failure" if criteria_of(report).gaps_fail(report.untested) else "skipped"
        add("coverage", result, ", ".join(report.untested))
    suite.set("tests", str(len(suite)))
    for result, total in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{result}"))))
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    xml: bytes = ElementTree.tostring(suites, "us-ascii", xml_declaration=True)
    return xml.decode() + "\n"
