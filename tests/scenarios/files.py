"""Files for people to share."""

import io

from PIL import Image

from tests.kg.documents.samples import SAVED
from tests.waiting import eventually

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
CONTRACT = ("tenancy.docx", DOCX, (SAVED / "contract.docx").read_bytes())
CLAUSE = "Notice is three months."
QUESTION = "whats the notice period in this?"


def picture(side, name="photo.jpg"):
    file = io.BytesIO()
    Image.effect_noise((side * 8, side * 8), 50).save(file, "JPEG")
    return name, "image/jpeg", file.getvalue()


async def told(scene, words, count=1):
    await eventually(lambda: sum(words in shown.text for shown in scene.since(0)) >= count)


def scan(pages, name="scan.pdf"):
    file, sheet = io.BytesIO(), Image.new("RGB", (60, 80), "white")
    sheet.save(file, "PDF", save_all=True, append_images=[sheet] * (pages - 1))
    return name, "application/pdf", file.getvalue()
