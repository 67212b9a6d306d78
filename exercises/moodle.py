"""A sheet as Moodle XML: an embedded-answers (Cloze) question for each exercise, filed by its kind."""

import html
import re
from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from exercises.exercise import Amount, Block, Choice, Code, Exercise, Table, runs
from exercises.sheet import Sheet
from publish.paper.typesetting import MAKER
from publish.printable import printable

# Moodle would read these as the start of an answer box, of mathematics or of a filter's tag.
ACTIVE = re.compile(r"[{}$\\\[\]]")
LONGEST_NAME = 100  # of each user's text in a category's name, which holds 255 characters
TYPING = "Type each number without its unit, and without separators between thousands."


def moodle_xml(sheet: Sheet) -> bytes:
    quiz = Element("quiz")
    quiz.append(Comment(f" {MAKER} "))
    for kind in dict.fromkeys(exercise.title for exercise in sheet.exercises):
        category = SubElement(quiz, "question", type="category")
        _field(category, "category", f"$course$/top/{_category(sheet)}/{kind}")
        for number, exercise in enumerate(sheet.exercises, 1):
            if exercise.title == kind:
                question = SubElement(quiz, "question", type="cloze")
                _field(question, "name", f"{kind} (set {sheet.code}, exercise {number})")
                _field(question, "questiontext", "\n".join(_question(sheet, exercise)), format="html")
                _field(question, "generalfeedback", "\n".join(_feedback(exercise)), format="html")
    indent(quiz)
    document: bytes = tostring(quiz, "UTF-8", xml_declaration=True)
    return document + b"\n"


def _field(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, name, attributes), "text").text = printable(text)


def _category(sheet: Sheet) -> str:
    """The importer splits a path at single slashes, and drops whatever looks like a tag."""
    name = f"{sheet.title[:LONGEST_NAME]} ({sheet.gpu_name[:LONGEST_NAME]}, set {sheet.code})"
    return " " + name.translate(str.maketrans({"/": "//", "<": "‹", ">": "›"}))


def _question(sheet: Sheet, exercise: Exercise) -> Iterator[str]:
    yield from _blocks(exercise.setting)
    for letter, part in zip(ascii_lowercase, exercise.parts, strict=False):
        yield f"<p>({letter}) {_words(part.ask)} {_box(part.answer)}</p>"
    yield f"<hr><p>{' '.join([*sheet.instructions(), TYPING])} Assume:</p><ul>"
    yield from (f"<li>{_words(rule)}</li>" for rule in sheet.subject.rules)
    if figures := "; ".join(f"{name}: {value}" for name, value in sheet.subject.figures.items()):
        yield f"<li>The GPU is the {_escaped(sheet.gpu_name)}. {_escaped(figures)}.</li>"
    yield "</ul>"


def _box(answer: Amount | Choice) -> str:
    if isinstance(answer, Choice):
        options = ("=" * (option == answer.right) + option for option in answer.options)
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    value = f"{answer.value:.6g}" if answer.tolerance else answer.value
    return f"{{1:NUMERICAL:={value}:{answer.margin:.4g}}} {answer.unit}".strip()


def _feedback(exercise: Exercise) -> Iterator[str]:
    for letter, part in zip(ascii_lowercase, exercise.parts, strict=False):
        yield f"<p><strong>({letter}) {_escaped(str(part.answer))}</strong></p>"
        yield from _blocks(part.working)


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Code):
            yield f"<pre>{_escaped(block.text)}</pre>"
        elif isinstance(block, Table):
            rows = "".join(_row(*row) for row in block.rows)
            yield f'<table class="table table-sm table-bordered w-auto">{rows}</table>'
        else:
            yield f"<p>{_words(block)}</p>"


def _row(label: str, *cells: str) -> str:
    data = "".join(f"<td>{_escaped(cell)}</td>" for cell in cells)
    return f'<tr><th scope="row">{_escaped(label)}</th>{data}</tr>'


def _words(paragraph: str) -> str:
    return "".join(
        f"<code>{_escaped(text)}</code>" if code else _escaped(text) for text, code in runs(paragraph)
    )


def _escaped(text: str) -> str:
    return ACTIVE.sub(lambda found: f"&#{ord(found[0])};", html.escape(text, quote=False))
