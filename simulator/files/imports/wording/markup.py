"""Strips the markup of Markdown, HTML, Obsidian, Homebrewery and 5etools from text.

A Markdown parser will not do: it keeps the stars of `**Armor Class **15`, and takes a wrapped `+ 5) damage` for a list.
"""

import html
import re

_WAYS = {"m": "Melee", "r": "Ranged"}
_TAG_WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "dc": "DC {}",
    "actSave": "{} Saving Throw:",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
}
_HTML = (
    "a|abbr|article|b|big|blockquote|br|center|code|dd|details|div|dl|dt|em|font|h[1-6]|hr|i|img|li|ol|p|section|small"
    "|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)
_INLINE = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (r"`dice: ?[^`]{0,100}\|text\(([^`()]{1,20})\)[^`]{0,50}`", r"\1"),  # Obsidian's dice roller
        (r"`dice: ?[^`]{0,100}` \(([^()]{1,40})\)", r"\1"),
        (r"`dice: ?([^`|]{0,100})[^`]{0,100}`", r"\1"),
        (r"!\[\[[^\[\]]{0,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)|\^\[[^\[\]]{0,300}\]|\[\^\w{1,20}\]", ""),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{0,200})\]\((?:[^()]|\([^()]{0,50}\)){0,300}\)", r"\1"),
        (r"</?(?:b|strong)>", "**"),
        (r"</?(?:i|em)>", "*"),
        (r"<br ?/?>", "\n"),
        (rf"</?(?:{_HTML})\b[^<>]{{0,300}}>", ""),
        (r"\{\{[\w,:#%=\"-]{0,100}|\}\}|\{[\w-]{1,30}:[^{}]{0,200}\}|`|==", ""),  # Homebrewery's blocks and styles
        (r" ?:: ?", " "),
    )
]


def with_emphasis(text: str) -> str:
    """Returns the text without any markup but the stars and underscores of emphasis."""
    text = re.sub(r"(?<=\w )#(?=[a-z]{3})", "", text)  # an Obsidian tag in a sentence
    if re.search(r"[`\[<{}]|::|==", text):
        for _ in range(3):  # 5etools nests its tags
            text = re.sub(r"\{@(\w+) ?([^{}|]*)[^{}]*\}", _tag, text)
        for pattern, words in _INLINE:
            text = pattern.sub(words, text)
    return text


def without_emphasis(text: str) -> str:
    text = re.sub(r"(?<=[\d)])( ?)\\?\*\1(?=\d)", r"\1×\1", text)  # "2d6*5" is a product
    text = re.sub(r"(?<!\\)\*+|(?<![^\W_])(?<!\\)_+|(?<![\\_])_+(?!\w)|[\u00ad\u200b]", "", text)
    text = html.unescape(re.sub(r"\\([^\w\s]|_|$)", r"\1", text)).replace("ﬁ", "fi").replace("ﬂ", "fl")
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))


def words_of(text: str) -> str:
    return " ".join(without_emphasis(with_emphasis(html_as_lines(text))).split())


def html_as_lines(text: str) -> str:
    """Puts HTML's headings, paragraphs and rows on lines of their own, as Markdown has them."""
    if "<" not in text:
        return text
    text = re.sub(r"(?i)<h([1-6])\b[^<>]{0,300}>\s*", lambda tag: f"\n{'#' * int(tag[1])} ", text)
    text = re.sub(r"(?i)<(?:tr\b[^<>]{0,300}>\s*<)?t[dh]\b[^<>]{0,300}>\s*(?:<p>)?", "| ", text)
    text = re.sub(r"(?i)(?:</p>)?</t[dh]>\s*", " ", text)
    return re.sub(r"(?i)</(?:p|h[1-6]|li|dd|div|table)>", "\n\n", re.sub(r"(?i)</tr>\s*", "|\n", text))


def _tag(tag: re.Match[str]) -> str:
    """Returns the words for a 5etools tag, such as {@hit 6} or {@damage 3d10}."""
    kind, words = tag.groups()
    if kind in ("atk", "atkr"):
        ways = " or ".join(_WAYS.get(way.strip()[:1], "") for way in words.split(","))
        return f"{ways} Weapon Attack:" if kind == "atk" else f"{ways} Attack Roll:"
    if kind == "recharge":
        return "(Recharge 6)" if words in ("", "6") else f"(Recharge {words}–6)"
    return f"+{words}" if kind == "hit" and words[:1].isdigit() else _TAG_WORDS.get(kind, "{}").format(words)
