"""Just enough SVG for the drawings."""

from xml.sax.saxutils import escape, quoteattr


def tag(name: str, *inside: str, **attributes: object) -> str:
    """An underscore in an attribute's name stands for a dash."""
    values = {key: f"{v:g}" if isinstance(v, float) else str(v) for key, v in attributes.items()}
    pairs = "".join(f" {key.replace('_', '-')}={quoteattr(v)}" for key, v in values.items())
    if not inside:
        return f"<{name}{pairs}/>"
    gap = "" if name == "text" else "\n"
    return f"<{name}{pairs}>{gap}{gap.join(inside)}{gap}</{name}>"


def text(x: float, y: float, words: str, size: float, anchor: str = "middle") -> str:
    return tag("text", escape(words), x=x, y=y, font_size=size, text_anchor=anchor)


def page(width: float, height: float, unit: str, *inside: str) -> str:
    paper = tag("rect", width=width, height=height, fill="white")
    size = {"width": f"{width:g}{unit}", "height": f"{height:g}{unit}"}
    box = f"0 0 {width:g} {height:g}"
    space = "http://www.w3.org/2000/svg"
    return (
        tag("svg", paper, *inside, xmlns=space, **size, viewBox=box, font_family="sans-serif")
        + "\n"
    )
