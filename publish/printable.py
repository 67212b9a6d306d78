"""Neither XML nor a page can hold control characters, so they become spaces. Line breaks stay."""

import re

UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def printable_throughout(value: object) -> object:
    if isinstance(value, dict):
        return {key: printable_throughout(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [printable_throughout(each) for each in value]
    return printable(value) if isinstance(value, str) else value
