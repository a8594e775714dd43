import io
import json
import zipfile

import pytest
from ebooklib import epub
from playing import referee, sheets, state
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from referee.errors import BadInput
from referee.table.books import read_book

STORY = "The naïve knight rode past a castle, a cottage and a windmill."
GUTENBERG = (
    "The Project Gutenberg eBook of A Ride, for any computer\n\n*** START OF THE PROJECT GUTENBERG EBOOK A\nRIDE ***\n"
    f"{STORY}\n*** END OF THE PROJECT GUTENBERG EBOOK A RIDE ***\nA defective disk or a virus earns no refund."
)


def as_pdf(*lines):
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    fonts = {NameObject("/F1"): DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})}
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
    drawing = DecodedStreamObject()
    drawing.set_data(
        ("BT /F1 9 Tf 20 700 Td 12 TL " + " ".join(f"({line}) '" for line in lines) + " ET").encode("cp1252")
    )
    page.replace_contents(drawing)
    page.compress_content_streams()
    return writer.write(io.BytesIO())[1].getvalue()


def as_epub(text):
    book, chapter, file = epub.EpubBook(), epub.EpubHtml(title="Trailer", file_name="one.xhtml"), io.BytesIO()
    chapter.content = "".join(f'<p class="table">{line}</p>' for line in text.splitlines())
    book.add_item(chapter)
    book.add_item(epub.EpubNav())
    book.spine = ["nav", chapter]
    epub.write_epub(file, book)
    return file.getvalue()


def as_docx():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"):
            archive.writestr(name, f"<body>{STORY}</body>")
    return file.getvalue()


BOOKS = {
    "plain.txt": STORY.encode(),
    "windows.txt": f"{STORY}\r\n".encode("cp1252"),
    "notepad.txt": STORY.encode("utf-16"),
    "hyphenated.txt": STORY.replace("windmill", "wind\u00admill").encode(),
    "gutenberg.txt": GUTENBERG.encode("utf-8-sig"),
    "book.pdf": as_pdf(STORY.removesuffix("mill.") + "-", "mill."),
    "no-suffix": as_pdf(STORY),
    "mailed.pdf": b"\r\n" + as_pdf(STORY),
    "gutenberg.pdf": as_pdf(*GUTENBERG.splitlines()),
    "book.epub": as_epub(STORY),
    "gutenberg.epub": as_epub(GUTENBERG),
}
OTHERS = {
    "essay.docx": (as_docx(), "DOCX format"),
    "essay.rtf": (rb"{\rtf1\ansi a castle}", "RTF format"),
    "page.html": (b"<table><tr>a castle</tr></table>", "HTML format"),
    "cover.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "PNG format"),
    "noise.txt": (bytes(range(256)) * 9, "not plain text"),
    "fragment.txt": (b"<body><p>A castle.</p><p>A moat.</p></body>", "not plain text"),
    "cut.pdf": (as_pdf(STORY)[:200], "damaged or locked PDF"),
    "cut.epub": (as_epub(STORY)[:400], "damaged or locked EPUB"),
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_gives_its_own_words_alone(tmp_path, name):
    (tmp_path / name).write_bytes(BOOKS[name])
    assert read_book(tmp_path / name).split() == STORY.split()


@pytest.mark.parametrize("name", OTHERS)
def test_anything_else_is_refused_by_name(tmp_path, name):
    content, message = OTHERS[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=f"{name}.*{message}"):
        read_book(tmp_path / name)


def test_a_rematch_after_resuming_draws_from_the_same_book(save, tmp_path):
    (tmp_path / "book.pdf").write_bytes(BOOKS["book.pdf"])
    referee(
        "play", "nebula", "--players", "Ana", "--space", "Tales", "--book", "book.pdf", "--save", save, cwd=tmp_path
    )
    referee("resume", save, lines=["resign", "y"])
    rematch = json.loads(referee("games", "--json").stdout)[0]["file"]
    assert {state(rematch)["goal"], *sheets(rematch)[0]} < {"knight", "castle", "cottage", "windmill"}
