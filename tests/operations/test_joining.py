import os
import shutil
import subprocess

import pytest

from operations.joining import CannotJoinError, join_modules, join_styles

MODULES = {
    "a/main.js": """/** Words
 * about it. */
import "./first.js";
import {
  count as tally,
  where,
} from "../b/counter.js";
console.log("main", tally(), where.split("/").slice(-2).join("/"));
export const later = () => import("./late.js");
""",
    "a/first.js": 'console.log("first /* not a comment */");\n',
    "a/late.js": """import * as counter from "../b/counter.js";
console.log("late", counter.count());
export class Late {}
""",
    "a/unused.js": 'console.log("unused");\n',
    "b/counter.js": """let total = 0;
export const where = import.meta.url;
export function count() {
  return /** @type {number} */ (++total);
}
""",
    "outsider.js": """import { later } from "./a/main.js";
import { count } from "./b/counter.js";
console.log("outsider", count());
console.log((await later()).Late.name);
""",
}


def printed_by(modules, folder):
    if not (node := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")
    for name, text in (modules | {"package.json": '{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return subprocess.check_output([node, folder / "outsider.js"], text=True).splitlines()


def test_joined_modules_run_as_written_ones_do_and_are_shared_with_outsiders(tmp_path):
    joined = join_modules(["a/main.js", "a/unused.js"], "c/all.js", MODULES.get)
    assert joined.keys() == MODULES.keys() - {"outsider.js"} | {"c/all.js"}
    assert (
        printed_by(MODULES | joined, tmp_path / "joined")
        == printed_by(MODULES, tmp_path / "written")
        == ["first /* not a comment */", "main 1 b/counter.js", "outsider 2", "late 3", "Late"]
    )


@pytest.mark.parametrize(
    "line",
    [
        "export let changing = 1;",
        "export default 1;",
        "export const { a, b } = pair;",
        'export { a } from "./b.js";',
        "/** @type {number} */ export const a = 1;",
        'import b from "./b.js";',
        'import { a } from "./a.js";',
        "const answer = await ask();",
        "const load = (name) => import(name);",
    ],
)
def test_what_would_run_otherwise_when_joined_is_refused_by_its_file(line):
    with pytest.raises(CannotJoinError, match=r"^a\.js "):
        join_modules(["a.js"], "all.js", {"a.js": line + "\n", "b.js": ""}.get)


def test_an_imported_style_sheet_keeps_its_place_and_its_pictures():
    sheets = {
        "a/all.css": '/* Why. */\n@import "../b/part.css";\ni { color: red; }',
        "b/part.css": 'b { background: url("back.svg"), url("data:,"); }',
    }
    assert join_styles("a/all.css", sheets.get).splitlines() == [
        'b { background: url("./../b/back.svg"), url("data:,"); }',
        "i { color: red; }",
    ]
