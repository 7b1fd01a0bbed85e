"""Our shorter code for calls, attributes and macros means what Jinja's own does."""

from types import SimpleNamespace

import jinja2
import pytest

from byhand.templating import environment

NAMES = {"d": {"a": 1, "items": 2, "o": SimpleNamespace(n=None, d={"b": "<"})}, "rows": [1, 2]}
MACRO = "{% macro m(a, b=a ~ '<', c=3) %}{{ a }}<{{ b }}{{ c }}{% endmacro %}"


def outcome(jinja, source):
    try:
        return jinja.from_string(source).render(NAMES)
    except (jinja2.UndefinedError, TypeError) as error:
        return repr(error)


@pytest.mark.parametrize("autoescape", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        "{{ d.a }} {{ d.items()|length }} {{ d.o.n }} {{ d.o.d.b }} {{ d.get(d.o.d.b, d.a).real }}",
        "{{ d.z is defined }} {{ d.o.z|default(4) }}",
        "{{ d.z.y }}",
        "{{ nothing.z }}",
        "{% for r in rows if r.real > d.a %}{{ loop.index }}{{ r }}{% endfor %}",
        "{% set n = namespace(x=0) %}{% for r in rows %}{% set n.x = r %}{% endfor %}{{ n.x }}",
        MACRO + "{{ m(1) }} {{ m(1, 2) }} {{ m(1, c=5) }} {{ m(*rows) }} {{ m(**{'a': d.a}) }}",
        MACRO + "{{ m() }}",
        MACRO + "{{ m(1, 2, 3, 4) }}",
        MACRO + "{{ m(1, z=2) }}",
        "{% macro m(a) %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1, 2, z=3) }}{{ m(1) }}",
        "{% macro m() %}{{ caller(1) }}{% endmacro %}{% call(x, y=2) m() %}{{ y }}{% endcall %}",
        "{% macro m(n) %}{{ n }}{{ m(n - 1) if n else '' }}{% endmacro %}{{ m(3) }}",
    ],
)
def test_a_template_gives_what_jinja_would(source, autoescape):
    usual = jinja2.Environment(undefined=jinja2.StrictUndefined, autoescape=autoescape)
    assert outcome(environment(autoescape=autoescape), source) == outcome(usual, source)
