"""Many small static files as one, since a slow link pays a round trip for every six requests.

No bundler installs without Node, so this reads the plain forms of `import` and `export` that our
modules use, and refuses any other. Names are paths under the static root.
"""

import posixpath
import re
from collections.abc import Callable, Iterable

Reader = Callable[[str], str]

_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(\{[\w\s,$]*\}|\* as \w+) from )?"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(
    r"^export ((?:class|(?:async )?function\*?|const(?= [\w$]+ =)) ([\w$]+))", re.MULTILINE
)
_UNREAD = re.compile(
    r"(?:^|^/\*.*\*/ )(?:import|export|await)\b.*|^\S.*= await .*|\bimport\(.*", re.MULTILINE
)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_STYLE_URL = re.compile(r'url\("([\w.][\w./-]*)(?=["#])')

# As in a browser, a module runs once, when first imported: not on every page that loads this.
_LOADER = """
const loaded = new Map();
export function $load(name) {
  if (!loaded.has(name)) loaded.set(name, modules[name]());
  return loaded.get(name);
}
"""


class CannotJoinError(ValueError):
    pass


def _resolve(address: str, within: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(within), address))


def _address(name: str, within: str) -> str:
    return "./" + posixpath.relpath(name, posixpath.dirname(within))


def join_modules(roots: Iterable[str], joined: str, read: Reader) -> dict[str, str]:
    """New contents by name: `joined` holds the roots and all that they import.

    Each of those becomes a stub that exports the same, so every importer shares its one instance.
    """
    bodies: dict[str, str] = {}
    stubs: dict[str, str] = {}
    waiting = list(roots)

    def add(name: str, importers: tuple[str, ...] = ()) -> None:
        if name in importers:
            raise CannotJoinError(f"{name} imports itself, through {importers[-1]}.")
        if name in bodies:
            return

        def load_first(found: re.Match[str]) -> str:
            add(needed := _resolve(found[2], name), (*importers, name))
            names = re.sub(r"\s+as\s+", ": ", (found[1] or "{}").removeprefix("* as "))
            return f'const {names} = $load("{needed}");'

        def load_later(found: re.Match[str]) -> str:
            waiting.append(needed := _resolve(found[1], name))
            return f'Promise.resolve("{needed}").then($load)'

        text = _COMMENT_LINES.sub("", read(name))
        exports = ", ".join(export for _, export in _EXPORT.findall(text))
        text = _EXPORT.sub(r"\1", _LATE_IMPORT.sub(load_later, _IMPORT.sub(load_first, text)))
        if unread := _UNREAD.search(text):
            raise CannotJoinError(f"{name} cannot be joined to other modules: {unread[0]}")
        own_url = f'new URL("{_address(name, joined)}", import.meta.url).href'
        text = text.replace("import.meta.url", own_url)
        bodies[name] = f'"{name}"() {{\n{text}return {{ {exports} }};\n}},\n'
        stubs[name] = (
            f'import {{ $load }} from "{_address(joined, name)}";\n'
            f'export const {{ {exports} }} = $load("{name}");\n'
        )

    while waiting:
        add(waiting.pop())
    return stubs | {joined: f"const modules = {{\n{''.join(bodies.values())}}};{_LOADER}"}


def join_styles(name: str, read: Reader) -> str:
    """A style sheet, with each one that it imports in the place of its `@import`."""

    def imported(found: re.Match[str]) -> str:
        part = _resolve(found[1], name)
        text = join_styles(part, read)
        return _STYLE_URL.sub(lambda url: f'url("{_address(_resolve(url[1], part), name)}', text)

    return _STYLE_IMPORT.sub(imported, _COMMENT_LINES.sub("", read(name)))
