"""What it takes to keep a release's promise: anything may be added, nothing changed or taken."""

import json
import re
from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*.[0-9]*"))


def read(path):
    return json.loads(path.read_text())


def broken(then, now, free, at=""):
    """Each place where ``now`` no longer holds ``then``. At ``free`` paths only types count."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{at}/{key} is gone"
            elif not re.search(free, f"{at}/{key}") or type(value) is not type(now[key]):
                yield from broken(value, now[key], free, f"{at}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from broken(*pair, free, f"{at}/{index}")
    elif then != now:
        yield f"{at} was {then!r} and is {now!r}"


def visit_with(site, plan_path):
    """``visiting.visit``, in a process that has the site's database."""
    code = f"""
import json, tests.release.visiting
print(json.dumps(tests.release.visiting.visit(json.load(open({str(plan_path)!r})))))"""
    return json.loads(site.shell(code))
