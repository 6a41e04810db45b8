from browsing import visit

from engine.models import MODELS

# The formulas that reach past the frame of their model's entry, or past the screen.
CUT = """formulas => formulas.filter(formula => [...formula.querySelectorAll(".katex-html > *")]
    .some(part => part.getBoundingClientRect().right > innerWidth - 16)).map(formula => formula.textContent)"""


def test_no_equation_is_cut_on_a_phone(server, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    visit(page, f"{server}/methods")
    formulas = page.locator(".katex")
    formulas.nth(sum(len(model.about.equations) for model in MODELS.values())).wait_for()
    page.evaluate("document.fonts.ready")
    assert not page.locator(".katex-error").count()
    assert formulas.evaluate_all(CUT) == []
