"""The pages that the server draws itself."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

FOLDER = Path(__file__).with_name("template")


@cache
def page(name: str, **names: object) -> str:
    environment = Environment(loader=FileSystemLoader(FOLDER), autoescape=True)
    return environment.get_template(name).render(names)
