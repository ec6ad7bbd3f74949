"""What a column's name says about it."""

import re

from svmgui.files.tables.table import Role


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


def _containing(words: str) -> re.Pattern[str]:
    return _any_of(rf"(.*[ _.])?({words})([ _.]\w+| ?[(\[].*)?")


CLASS = _containing(r"class(es|\d)?|label[s\d]?|species|diagnosis|category|variety|survived|sentiment")
LABEL = _any_of(f"{CLASS.pattern}|{_containing('target|outcome|response').pattern}")
TARGET = _any_of(r"targets?|target[ _.](value|var\w*)|outcome|response|output|labels?|class")
# Quantities that courses predict, and traits that they rarely do.
AMOUNT = _containing(
    r"\w*price|salary|charges|cost|sales|profit|medv|mpg|yield|strength|rings|value|target|outcome|response"
)
TRAIT = _any_of("sex|gender|age|year|month|day|country|geography|city|region|marital[ _.]?status")
# Often the class, but too often a feature to settle the matter.
EVENT = _containing(
    r"churn(ed)?|exited|attrition|left|purchased|bought|clicked|subscribed|approved|admit(ted)?|passed"
    r"|default(ed)?|(is)?fraud|spam|stroke|\w*disease|diabetes|chd|death|died|malignant|result"
)
NAME = _containing("(full|first|last|sur)?name|title")
WEAK_GROUP = _any_of("type|group|status|condition|phenotype")  # classes, though maybe not the label
GROUP = _any_of(f"{LABEL.pattern}|y|{WEAK_GROUP.pattern}")
TEXT = _containing("texts?|message|sms|review|sentence|tweet|seq(uence)?|dna|headline|document")
SMILES = _any_of(".*smiles.*")
DATE = _containing("date|datetime|timestamp|datum|fecha")
TRAINING = _any_of("(is_?)?train(ing)?")
VARIABLE = _any_of("(gene|probe|feature|variable|protein|otu).{0,12}|id_ref|symbol")
PIXEL = _any_of(r"(pixel|px)[ _]?\d+(_\d+)?|\d+x\d+")
COORDINATE = _any_of(r"[xyz]_?\d?|x[₁₂]")
ID = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|idx|row[ _.]?(names?|number)?|no\.?|nr\.?|#|unnamed: ?\d+"
    r"|(serial|sample|case|obs|record|user|customer|patient|student|subject|employee|passenger)[ _.]?"
    r"(id|no\.?|number|code number)|s[lr]?[ _.]?(no\.?|number))|.*[a-z](Id|ID)"
)

# The columns that our own CSV adds after the label.
SIGN, WEIGHT, HELD_OUT, POINT = "sign", "sample_weight", "held_out", "point_name"
RESULT = re.compile(r"alpha|beta|xi|f\(x\).*|role|predicted|across|along")
ROLES = {WEIGHT: Role.WEIGHT, HELD_OUT: Role.TEST, POINT: Role.NAME}
KERNEL = re.compile(r"K\(:,\d+\)")


def kernel_column(number: int) -> str:
    return f"K(:,{number})"
