from jinja2 import pass_context

from byhand.templating import environment


def test_a_helper_may_ask_for_the_context():
    helper = pass_context(lambda context, name: context[name])
    assert environment().from_string("{{ f('x') }}").render(f=helper, x=3) == "3"


def test_a_macros_output_is_escaped_once():
    source = "{% macro m(a) %}<b>{{ a }}</b>{% endmacro %}{{ m('<') }}"
    assert environment(autoescape=True).from_string(source).render() == "<b>&lt;</b>"


def test_a_given_folder_is_searched_before_the_built_in_templates(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "page.css").write_text("mine", encoding="utf-8-sig")
    jinja = environment([tmp_path])
    assert jinja.get_template("html/page.css").render() == "mine"
    assert "mfrac" in jinja.get_template("html/content.css").render()
