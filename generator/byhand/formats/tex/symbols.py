"""The TeX that wording may use. Nothing else reaches TeX or Typst."""

from typing import Literal, NamedTuple, TypeAlias

# "product" is an operator that a line is less gladly broken at than a "sum".
Role: TypeAlias = Literal["plain", "relation", "sum", "product", "comma", "open", "close"]


class Symbol(NamedTuple):
    typst: str
    role: Role
    # In ems, with the space that TeX puts round it.
    width: float


def _symbols(role: Role, width: float, pairs: str) -> dict[str, Symbol]:
    """`pairs` is TeX then Typst, over and over. A TeX name needs no backslash here."""
    words = pairs.split()
    return {
        f"\\{tex}" if tex.isalpha() else tex: Symbol(typst, role, width)
        for tex, typst in zip(words[::2], words[1::2], strict=True)
    }


_GREEK = """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ
    iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ
    psi ψ omega ω ell ℓ partial ∂"""
_CAPITALS = """Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω nabla ∇
    emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ top ⊤ checkmark ✓ angle ∠ triangle △"""
_RELATIONS = """= = < < > > lt < gt > le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼
    simeq ≃ propto ∝ in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ perp ⟂"""
_ARROWS = """to → rightarrow → leftarrow ← gets ← mapsto ↦ leftrightarrow ↔ Rightarrow ⇒
    Leftarrow ⇐ Leftrightarrow ⇔ uparrow ↑ downarrow ↓ ll ≪ gg ≫"""
_OPERATORS = "min max arg log ln exp det dim lim sup inf sin cos tan gcd Pr"

SYMBOLS = (
    _symbols("plain", 0.64, _GREEK)
    | _symbols("plain", 0.82, _CAPITALS)
    | _symbols("plain", 0.5, r"/ \/ ! ! ? ? . \. prime ′ dagger † \% % \# \# \& \& \_ \_")
    | _symbols("plain", 0.3, r'| class("normal",|) vert class("normal",|) vdots ⋮')
    | _symbols("plain", 0.5, r'\| class("normal",‖) Vert class("normal",‖)')
    | _symbols("plain", 1.4, "ldots … dots … cdots ⋯ ddots ⋱ infty ∞")
    | _symbols("plain", 1.65, "sum ∑ prod ∏ int ∫ bigcup ⋃ bigcap ⋂")
    | _symbols("plain", 2, " ".join(f"{name} {name}" for name in _OPERATORS.split()))
    | _symbols("plain", 0.34, r"\, thin \: med \; thick ~ space")
    | {"\\ ": Symbol("space", "plain", 0.34)}
    | _symbols("comma", 1, "quad quad")
    | _symbols("comma", 2, "qquad wide")
    | _symbols("comma", 0.45, r', \, ; \; colon class("punctuation",:)')
    | _symbols("relation", 0.84, r": \: mid ∣ parallel ∥")
    | _symbols("relation", 1.34, _RELATIONS)
    | _symbols("relation", 1.56, _ARROWS)
    | _symbols("relation", 3, "implies ⟹ iff ⟺ Longrightarrow ⟹ longrightarrow ⟶")
    | _symbols("sum", 1.23, "+ + - − pm ± mp ∓ cup ∪ cap ∩ setminus ∖ land ∧ wedge ∧ lor ∨ vee ∨")
    | _symbols("product", 0.73, "cdot ⋅")
    | _symbols("product", 1.23, "times × div ÷ ast ∗ * ∗ circ ∘ star ⋆")
    | _symbols("open", 0.39, r"( \( [ \[ lbrack \[ langle \⟨")
    | _symbols("close", 0.39, r") \) ] \] rbrack \] rangle \⟩")
    | _symbols("open", 0.5, r"lbrace \{ \{ \{ lfloor \⌊ lceil \⌈")
    | _symbols("close", 0.5, r"rbrace \} \} \} rfloor \⌋ rceil \⌉")
    | _symbols("open", 0.5, 'lvert class("opening",|) lVert class("opening",‖)')
    | _symbols("close", 0.5, 'rvert class("closing",|) rVert class("closing",‖)')
)

# MathJax and KaTeX have these, and LaTeX does not.
RESPELT = {r"\lt": "<", r"\gt": ">"}
# What may follow \left and \right, as Typst's `lr` needs it.
DELIMITERS = (
    {tex: symbol.typst for tex, symbol in SYMBOLS.items() if symbol.role in ("open", "close")}
    | dict.fromkeys(("|", r"\vert", r"\lvert", r"\rvert"), "|")
    | dict.fromkeys((r"\|", r"\Vert", r"\lVert", r"\rVert"), "‖")
    | {".": "zws"}
)
# Commands of one argument: the Typst, and how much wider they make it.
WRAPPERS = {
    r"\mathbf": ("bold(upright({}))", 1.15),
    r"\boldsymbol": ("bold({})", 1.15),
    r"\mathrm": ("upright({})", 1),
    r"\mathit": ("italic({})", 1),
    r"\mathsf": ("sans(upright({}))", 1),
    r"\mathbb": ("bb({})", 1),
    r"\mathcal": ("cal({})", 1),
    r"\operatorname": ("op(upright({}))", 1.1),
    r"\bar": ("macron({})", 1),
    r"\hat": ("hat({})", 1),
    r"\widehat": ("hat({})", 1),
    r"\tilde": ("tilde({})", 1),
    r"\vec": ("arrow({})", 1),
    r"\overline": ("overline({})", 1),
    r"\underline": ("underline({})", 1),
}
# Commands that stack two arguments: the Typst, and the ems that they add.
STACKS = {
    r"\frac": ("frac({},{})", 0.25),
    r"\dfrac": ("display(frac({},{}))", 0.25),
    r"\tfrac": ("inline(frac({},{}))", 0.25),
    r"\binom": ("binom({},{})", 1.5),
}
TEXTS = {"text": "{}", "textrm": "{}", "textbf": " bold({})", "textit": " italic({})"}
# Environments: Typst's arguments to `mat`.
MATRICES = {
    "matrix": "delim:#none",
    "pmatrix": 'delim:"("',
    "bmatrix": 'delim:"["',
    "vmatrix": 'delim:"|"',
    "cases": 'delim:#("{",none),align:#left,column-gap:#1em',
}
