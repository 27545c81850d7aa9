"""Checks a page with axe, the accessibility checker."""

from axe_playwright_python.base import AXE_SCRIPT

# A rule's impact is fixed, so the milder rules need not run. Only failures cross to Python: the rest is huge.
_RUN = """async (tag) => {
  const serious = ({ impact }) => ["serious", "critical"].includes(impact);
  const wanted = (rule) => serious(rule) && (!tag || rule.tags.includes(tag));
  const skipped = axe._audit.rules.filter((rule) => !wanted(rule));
  const rules = Object.fromEntries(skipped.map(({ id }) => [id, { enabled: false }]));
  const { violations, passes } = await axe.run({ rules, resultTypes: ["violations"] });
  if (!violations.length && !passes.length) throw new Error("No rule of axe applied.");
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def serious_findings(page, tag=None):
    """By the rules that axe runs by default, or those of them that have the tag."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN, tag)
