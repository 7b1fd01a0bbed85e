"""The TeX that wording may use. Nothing else reaches TeX, Typst, Word or a browser."""

from typing import Literal, NamedTuple, TypeAlias

# A "sign" is a + or - with nothing on its left. A "function" is \ln, \sum or the like.
Role: TypeAlias = Literal[
    "plain", "function", "sign", "relation", "sum", "product", "comma", "open", "close"
]


class Symbol(NamedTuple):
    text: str
    role: Role
    # In ems, with the space that TeX puts round it.
    width: float


def _symbols(role: Role, width: float, pairs: str) -> dict[str, Symbol]:
    """Symbols by their TeX. `pairs` has TeX and Unicode by turns; a name needs no backslash."""
    words = pairs.split()
    return {
        f"\\{tex}" if tex.isalpha() else tex: Symbol(text, role, width)
        for tex, text in zip(words[::2], words[1::2], strict=True)
    }


_GREEK = """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ
    iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ
    psi ψ omega ω ell ℓ partial ∂"""
_CAPITALS = """Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω nabla ∇ surd √
    emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ top ⊤ intercal ⊤ bot ⊥ checkmark ✓ angle ∠
    triangle △ square □"""
_RELATIONS = """= = < < > > le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ simeq ≃ cong ≅
    propto ∝ in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ perp ⟂ succ ≻ succeq ⪰ prec ≺
    preceq ⪯ leqslant ⩽ geqslant ⩾ therefore ∴"""
_ARROWS = """to → rightarrow → leftarrow ← gets ← mapsto ↦ leftrightarrow ↔ Rightarrow ⇒
    Leftarrow ⇐ Leftrightarrow ⇔ uparrow ↑ downarrow ↓ ll ≪ gg ≫"""
_FUNCTIONS = "min max arg log lg ln exp det dim ker lim sup inf sin cos tan tanh arccos gcd Pr"
SPACES = {r"\,": 0.17, r"\:": 0.22, r"\;": 0.28, "~": 0.33, "\\ ": 0.33, r"\!": -0.17}

SYMBOLS = (
    _symbols("plain", 0.64, _GREEK)
    | _symbols("plain", 0.82, _CAPITALS)
    | _symbols("plain", 0.5, r"/ / ! ! ? ? . . prime ′ dagger † \% % \# # \& & \_ _ \| ‖ Vert ‖")
    | _symbols("plain", 0.3, "| | vert | vdots ⋮")
    | _symbols("plain", 1.4, "ldots … dots … cdots ⋯ ddots ⋱ infty ∞")
    | _symbols("function", 1.65, "sum ∑ prod ∏ int ∫ bigcup ⋃ bigcap ⋂")
    | {f"\\{name}": Symbol(name, "function", 0.6 * len(name) + 0.2) for name in _FUNCTIONS.split()}
    | {tex: Symbol(" " * (width > 0), "plain", width) for tex, width in SPACES.items()}
    | {r"\quad": Symbol(" ", "comma", 1), r"\qquad": Symbol(" ", "comma", 2)}
    | _symbols("comma", 0.45, ", , ; ; colon :")
    | _symbols("relation", 0.84, ": : mid ∣ parallel ∥")
    | _symbols("relation", 1.34, _RELATIONS)
    | _symbols("relation", 1.56, _ARROWS)
    | _symbols("relation", 3, "implies ⟹ iff ⟺ Longrightarrow ⟹ longrightarrow ⟶")
    | _symbols("sum", 1.23, "+ + - − pm ± mp ∓ cup ∪ cap ∩ setminus ∖ land ∧ wedge ∧ lor ∨ vee ∨")
    | _symbols("product", 0.73, "cdot ⋅")
    | _symbols("product", 1.23, "times × div ÷ ast ∗ * ∗ circ ∘ star ⋆ odot ⊙ otimes ⊗ oplus ⊕")
    | _symbols("open", 0.39, "( ( [ [ lbrack [ langle ⟨")
    | _symbols("close", 0.39, ") ) ] ] rbrack ] rangle ⟩")
    | _symbols("open", 0.5, r"lbrace { \{ { lfloor ⌊ lceil ⌈ lvert | lVert ‖")
    | _symbols("close", 0.5, r"rbrace } \} } rfloor ⌋ rceil ⌉ rvert | rVert ‖")
)
# What people write that pdflatex lacks, or that has a plainer name. None means nothing here.
RESPELT = (
    {symbol.text: tex for tex, symbol in reversed(SYMBOLS.items()) if not symbol.text.isascii()}
    | {r"\lt": "<", r"\gt": ">", "·": r"\cdot", "\\\\": r"\cr", r"\middle": r"\big"}
    | {r"\stackrel": r"\overset", r"\not=": r"\ne", r"\not\in": r"\notin"}
    | dict.fromkeys((r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits"))
)
# What may follow \left, \right and the sizes, and how it looks. Sizes are shares of the type's.
DELIMITERS = {
    tex: text
    for tex, (text, role, _) in SYMBOLS.items()
    if role in ("open", "close") or text in [*"|‖"]
} | {".": ""}
_SIZES = {"big": 120, "Big": 180, "bigg": 240, "Bigg": 300}
SIZES = {f"\\{name}{side}": size for name, size in _SIZES.items() for side in ("", "l", "r")}


class Command(NamedTuple):
    typst: str
    # The ems that it adds to its widest argument, and whether it needs more than a line's height.
    extra: float = 0
    tall: bool = False


ACCENTS = {
    r"\bar": "\u0304", r"\hat": "\u0302", r"\widehat": "\u0302", r"\tilde": "\u0303",
    r"\widetilde": "\u0303", r"\vec": "\u20d7", r"\dot": "\u0307", r"\ddot": "\u0308",
}  # fmt: skip
COMMANDS = {tex: Command(f'accent({{}},"{mark}")') for tex, mark in ACCENTS.items()} | {
    # A group in braces.
    "": Command('class("normal",{})'),
    r"\mathbf": Command("bold(upright({}))", 0.15),
    r"\boldsymbol": Command("bold({})", 0.15),
    r"\mathrm": Command("upright({})"),
    r"\mathit": Command("italic({})"),
    r"\mathsf": Command("sans(upright({}))"),
    r"\mathbb": Command("bb({})"),
    r"\mathcal": Command("cal({})"),
    r"\operatorname": Command("op(upright({}))", 0.3),
    r"\operatorname*": Command("op(upright({}),limits:#true)", 0.3),
    r"\overline": Command("overline({})"),
    r"\underline": Command("underline({})"),
    r"\overbrace": Command("limits(overbrace({}))", 0, True),
    r"\underbrace": Command("limits(underbrace({}))", 0, True),
    r"\overset": Command("limits({1})^({0})", 0, True),
    r"\underset": Command("limits({1})_({0})", 0, True),
    r"\sqrt": Command("sqrt({})", 1),
    r"\frac": Command("frac({0},{1})", 0.25, True),
    r"\dfrac": Command("display(frac({0},{1}))", 0.25, True),
    r"\tfrac": Command("inline(frac({0},{1}))", 0.25, True),
    r"\binom": Command("binom({0},{1})", 1.5, True),
}
LARGE_OPERATORS = (r"\sum", r"\prod", r"\int", r"\bigcup", r"\bigcap")
# In a display, the scripts of these stand under and over them.
WITH_LIMITS = frozenset(
    r"""\sum \prod \bigcup \bigcap \min \max \lim \sup \inf \det \gcd \Pr \operatorname*
    \underbrace \overbrace""".split()  # noqa: SIM905
)
FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")
TEXTS = {r"\text": "{}", r"\textrm": "{}", r"\textbf": " bold({})", r"\textit": " italic({})"}
# Environments, and the brackets round them.
TABLES = {
    "matrix": "", "pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "cases": "{", "array": "",
    "aligned": "", "gathered": "",
}  # fmt: skip


def brackets_of(table: str) -> tuple[str, str]:
    """The left and right bracket of an environment, each empty if it has none."""
    return TABLES[table][:1], TABLES[table][1:]
