from byhand.formats.pdf.sharing import sharable, shared


def test_only_what_is_repeated_is_named_and_inner_names_come_first():
    outer = sharable(f"a {sharable('b')}")
    source = f"{outer} {outer} {sharable('c')}{sharable('')}"
    assert shared(source) == "#let z0 = [b]\n#let z1 = [a #z0;]\n#z1; #z1; c"
