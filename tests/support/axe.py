"""axe-core, run in a page."""

import json

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import evaluate

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
EVERY_RULE = [*WCAG_22_AA, "best-practice"]
# The markup is the same in both themes and at both widths, so only these rules can differ.
LOOKS = ["color-contrast", "link-in-text-block", "target-size"]

# Preloading serves only the rules for sound, video and (experimental) a locked orientation.
_RUN = """axe.run({ runOnly: %s, resultTypes: ["violations"], preload: false }).then((found) =>
  found.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)))"""


def keep_axe_in(context):
    """For many pages: Chromium then compiles it once."""
    context.add_init_script(AXE_SCRIPT)


def violations(page, rules=EVERY_RULE):
    if not evaluate(page, "'axe' in window"):
        evaluate(page, f"{AXE_SCRIPT}\n;null")
    return evaluate(page, _RUN % json.dumps(rules))
