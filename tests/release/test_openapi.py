import copy

import pytest

from tests.release.keeping import RELEASES, read

LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems")
MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
ANY = float("inf")


class Comparison:
    """A client must still be able to send all that it could, and to read all that it is sent."""

    def __init__(self, then, now):
        self.then, self.now = then, now

    def breaks(self):
        for path, methods in self.then["paths"].items():
            for method, old in methods.items():
                new = self.now["paths"].get(path, {}).get(method)
                if new is None or new["operationId"] != old["operationId"]:
                    yield f"{method} {path} is gone"
                    continue
                if not self._holds(_request(old), _request(new), sent=True):
                    yield f"{method} {path} no longer takes what it did"
                for status, answer in old["responses"].items():
                    now = _body(new["responses"].get(status, {}))
                    if not self._holds(_body(answer), now, sent=False):
                        yield f"{method} {path} no longer answers {status} as it did"

    def _holds(self, old, new, sent):
        olds, news = _choices(self.then, old), _choices(self.now, new)
        if sent:
            return all(any(self._one_holds(o, n, sent) for n in news) for o in olds)
        return all(any(self._one_holds(o, n, sent) for o in olds) for n in news)

    def _one_holds(self, old, new, sent):
        if any(old.get(word) != new.get(word) for word in ("type", "format")):
            return False
        if "items" in old and not self._holds(old["items"], new.get("items", {}), sent):
            return False
        fields = new.get("properties", {})
        for name, field in old.get("properties", {}).items():
            if name not in fields or not self._holds(field, fields[name], sent):
                return False
            if sent and field.get("default") != fields[name].get("default"):
                return False
        needed, needs = set(old.get("required", ())), set(new.get("required", ()))
        return (needs <= needed and _allows_as_much(old, new)) if sent else needed <= needs


def _choices(document, schema):
    if "$ref" in schema:
        return _choices(document, document["components"]["schemas"][schema["$ref"].split("/")[-1]])
    if "anyOf" in schema:
        return [choice for each in schema["anyOf"] for choice in _choices(document, each)]
    return [{"enum": [schema["const"]], **schema} if "const" in schema else schema]


def _allows_as_much(old, new):
    return (
        ("enum" not in new or set(old.get("enum", [ANY])) <= set(new["enum"]))
        and all(new.get(bound, -ANY) <= old.get(bound, -ANY) for bound in LEAST)
        and all(new.get(bound, ANY) >= old.get(bound, ANY) for bound in MOST)
    )


def _body(part):
    return part.get("content", {}).get("application/json", {}).get("schema", {})


def _request(operation):
    """Its parameters and its body, as the fields of one object."""
    parts = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        parts["body"] = {**body, "schema": _body(body)}
    return {
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


@pytest.mark.django_db
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_api_keeps_all_that_a_release_described(client, release):
    now = client.get("/api/openapi.json").json()
    assert not list(Comparison(read(release / "openapi.json"), now).breaks())


@pytest.mark.parametrize(
    ("change", "is_a_break"),
    [
        (lambda schemas: schemas["GameSummary"]["properties"].pop("par"), True),
        (lambda schemas: schemas["GameSummary"]["properties"]["url"].update(type="integer"), True),
        (lambda schemas: schemas["GameRequest"].update(required=["game"]), True),
        (lambda schemas: schemas["Level"]["enum"].pop(), True),
        (lambda schemas: schemas["RaceChoice"]["properties"]["minutes"].update(maximum=2), True),
        (lambda schemas: schemas["GameSummary"]["properties"].update(new={}), False),
        (lambda schemas: schemas["Level"]["enum"].append("fiendish"), False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, is_a_break):
    then = read(RELEASES[0] / "openapi.json")
    now = copy.deepcopy(then)
    change(now["components"]["schemas"])
    assert any(Comparison(then, now).breaks()) == is_a_break
