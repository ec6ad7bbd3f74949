"""What a table is taken for, and when a second reading is named."""

import json
import shlex

import numpy as np
import pytest

from svmgui.files.tables.proposal import propose
from svmgui.files.tables.table import Layout
from svmgui.files.tables.targets import target_format
from svmgui.svm.tasks.registry import TASKS
from tests.files.sample_tables import csv_of, points_in, table_in

N = 60
U, V, W = np.random.default_rng(0).normal(5, 2, (3, N)).round(2)
FLAG, KIND, COUNT = (np.arange(N) % 3 == 0) * 1, ["oak", "elm"] * (N // 2), np.arange(1, N + 1)
AGE = np.random.default_rng(1).integers(18, 65, N)
DAYS = np.datetime64("2020-01-01") + COUNT
SENTENCES = [f"Well, the soup on day {at} was {'warm' if at % 2 else 'not very good'}." for at in range(N)]
DNA = ["".join(row) for row in np.random.default_rng(2).choice(list("acgt"), (N, 30))]
# The table; its task, label and features; and the options that its notes offer.
READINGS = {
    "a named target beside a flag": (csv_of(u=U, v=V, flag=FLAG, target=W), "regression target u v", []),
    "a target first": (csv_of(y=W, u=U, flag=FLAG), "regression y u flag", []),
    "a price among words": (csv_of(u=U, kind=KIND, v=V, price=W), "regression price u v", []),
    "an age is no class": (
        csv_of(age=AGE, kind=KIND, u=U, v=V),
        "classes kind age u",
        ["--label v --task regression"],
    ),
    "an age as the target": (csv_of(u=U, v=V, age=AGE), "regression age u v", ["--task one-class"]),
    "a class at each end": (csv_of(a=FLAG, u=U, v=V, b=KIND), "classes b a u", ["--label a"]),
    "two named labels": (
        csv_of(u=U, label=FLAG, v=V, target=KIND),
        "classes target u label",
        ["--label label"],
    ),
    "a sex is a trait": (csv_of(sex=KIND, u=U, v=V, bought=FLAG), "classes bought u v", []),
    "grades": (csv_of(u=U, v=V, quality=AGE // 10 + 2), "classes quality u v", ["--task regression"]),
    "many even groups": (csv_of(u=U, v=V, letter=COUNT % 20), "classes letter u v", []),
    "a sex with no rival": (csv_of(sex=KIND, u=U, v=V), "classes sex u v", ["--label v --task regression"]),
    "words between beat a flag": (csv_of(u=U, a=KIND, v=V, b=FLAG), "classes a u v", ["--label b"]),
    "words first beat a flag": (csv_of(a=KIND, u=U, v=V, b=FLAG), "classes a u v", ["--label b"]),
    "a country is a trait": (csv_of(country=KIND, u=U, v=V, b=FLAG), "classes b u v", []),
    "a flag named as an event": (csv_of(u=U, a=KIND, v=V, churn=FLAG), "classes churn u v", []),
    "the only flag": (
        csv_of(u=U, sick=FLAG, v=V, w=W),
        "classes sick u v",
        ["--label w --task regression"],
    ),
    "a type in numbers": (csv_of(hair=FLAG, u=U, type=COUNT % 7), "classes type hair u", []),
    "a row of flags": (
        csv_of(u=U, v=V, a=FLAG, b=1 - FLAG, c=COUNT % 2, d=AGE % 2),
        "classes d u v",
        ["--label c", "--label b", "--label a"],
    ),
    "remarks are no class": (csv_of(u=U, v=V, k=FLAG, remark=KIND[:8] + [""] * (N - 8)), "classes k u v", []),
    "an amount first": (
        csv_of(mpg=W, u=U, k=FLAG, v=V, b=FLAG),
        "classes b mpg u",
        ["--label mpg --task regression"],
    ),
    "a y before the class": (csv_of(u=U, y=V, k=KIND), "classes k u y", ["--label y --task regression"]),
    "a shuffled counter": (csv_of(patient=100 + COUNT * 7 % N, u=U, v=V, k=KIND), "classes k u v", []),
    "texts with a score": (
        csv_of("\t", text=SENTENCES, score=U),
        "regression score text",
        ["--task one-class"],
    ),
    "texts of several lines": (
        csv_of(review=[f'"{each}\n{each}"' for each in SENTENCES], k=KIND),
        "classes k review",
        [],
    ),
    "numbered labels": (csv_of(u=U, v=V, label1=KIND, label2=FLAG), "classes label2 u v", ["--label label1"]),
    "a named ID": (csv_of(userid=AGE, u=U, v=V, k=KIND), "classes k u v", []),
    "a target's value": (csv_of(u=U, v=V, target_value=W, flag=FLAG), "regression target_value u v", []),
    "a message beside numbers": (
        csv_of("\t", k=KIND, message=SENTENCES, u=U, v=V),
        "classes k u v",
        ["--features message"],
    ),
    "only a time of day": (csv_of(at=[f"9:{at:02}" for at in range(N)], v=V), "regression v at", [""]),
    "no label": (csv_of(x1=U, x2=V), "one-class None x1 x2", ["--label x2 --task regression"]),
    "one column": (csv_of(u=U), "one-class None u", []),
    "a sorted input": (csv_of(Index=COUNT, t=np.sort(U), v=V), "regression v t", []),
    "a counter, an ID and a date": (
        csv_of(n=COUNT, user_id=AGE, date=DAYS, u=U, v=V, k=KIND),
        "classes k u v",
        [],
    ),
    "a counter beside one feature": (csv_of(n=COUNT, u=U, k=KIND), "classes k u", ["--features n"]),
    "only a counter": (csv_of(level=COUNT, pay=U), "regression pay level", [""]),
    "only a date": (csv_of(when=DAYS, v=V), "regression v when", [""]),
    "only categories": (csv_of(c=np.roll(KIND, 1), label=FLAG), "classes label c=elm c=oak", [""]),
    "sentences": (csv_of("\t", text=SENTENCES, k=KIND), "classes k text", []),
    "sequences with names": (
        csv_of(k=KIND, name=[f"p{at}" if at % 2 else at for at in COUNT], s=DNA),
        "classes k s",
        [],
    ),
    "only sequences": (csv_of(sequence=DNA), "one-class None sequence", []),
    "years as a header": (
        "2019,2020,2021\n" + csv_of(",", False, u=U, v=V, k=FLAG),
        "classes column 3 column 1 column 2",
        ["--header"],
    ),
}


@pytest.mark.parametrize("kind", READINGS)
def test_a_table_is_read_right_or_its_doubt_is_named(kind, cli, tmp_path):
    text, reading, options = READINGS[kind]
    points = points_in(text)
    assert " ".join([points.document.task.name, str(points.label), *points.features]) == reading
    assert [note.option for note in points.notes] == options and len(points.document) >= N
    (path := tmp_path / "a.csv").write_text(text, encoding="utf-8")
    for option in filter(None, options):
        assert option not in " ".join(
            json.loads(cli("fit", path, "--json", *shlex.split(option))[1])["notes"]
        )


@pytest.mark.parametrize("separator", "\t|")
def test_texts_without_a_header_keep_their_commas_and_quotes(separator):
    texts = ["#1 in the charts, they said", *SENTENCES[1:]]
    texts[5] = '"Never again, she said' if separator == "\t" else texts[5]
    points = points_in(csv_of(separator, False, text=texts, k=FLAG))
    assert points.document.texts.tolist() == texts and points.document.settings.kernel == "words"


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        ("gene,a,b,c,d,e,f\nclass,t,n,t,n,t,n\n", ""),
        ("t,n,t,n,t,n\n", ""),
        ("id,a,b,c,d,e,f\n", "label,1,0,1,0,1,0\n"),
    ],
)
def test_samples_as_columns_are_doubted_and_can_be_turned(top, bottom):
    genes = np.array([U, V, W]).reshape(30, 6)
    text = top + "".join(f"g{at},{','.join(map(str, row))}\n" for at, row in enumerate(genes)) + bottom
    assert "--transpose" in [note.option for note in points_in(text).notes]
    points = points_in(text, Layout(transposed=True), every=True)
    assert (
        (genes.T == points.document.X).all()
        and points.document.y.tolist() == [1, -1] * 3
        and not points.notes
    )


@pytest.mark.parametrize(
    "sides", ["+ -", "'1' '-1'", "+ve -ve", "CD4+ CD4-", "Yes no", "Pos neg", "+ −", "NA EU", "null alt"]
)
def test_labels_keep_their_signs_and_names(sides):
    points = points_in(csv_of(u=U, v=V, k=sides.split() * (N // 2)))
    assert [points.positive, points.negative] == sides.replace("'", "").split() and not points.remarks


def test_single_quotes_hold_commas():
    assert list(points_in("'u','v','k'\n1,2,'a, b'\n3,4,'c'\n").classes) == ["a, b", "c"]


def test_na_among_other_names_is_missing_unless_it_is_asked_for():
    text = csv_of(u=U, v=V, k=["oak", "elm", "NA"] * (N // 3))
    assert len(points_in(text).skipped) == 20 and points_in(text).notes[0].option == "--positive NA"
    assert points_in(text, positive="NA").classes == {"NA": 20, "elm": 20, "oak": 20}


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%Y%m%d", "%d.%m.%y", "%Y-%m-%dT00:00"])
def test_dates_become_years(form):
    X = points_in(csv_of(date=[day.strftime(form) for day in DAYS.tolist()], v=V)).document.X
    assert X[:, 0] == pytest.approx(2020 + COUNT / 365.25, abs=1e-9)


@pytest.mark.parametrize(
    "texts",
    ["Jan 2001|Apr 2001", "Jan-01|Apr-01", "2001-Jan|2001-Apr", "01/2001|04/2001", "2001 Q1|2001Q2"],
)
def test_months_and_quarters_become_years(texts):
    X = points_in(csv_of(when=texts.split("|") * 3, v=V[:6])).document.X
    assert X[:2, 0] == pytest.approx([2001, 2001.25], abs=0.005)


@pytest.mark.parametrize(
    "form", ["{k},{text}", "{k} {text}", "__label__{k} {text}", "{text}@{k}", "{text},{k}"]
)
def test_a_label_at_one_end_of_an_unquoted_text(form):
    texts = [f"well{', well' * (at % 4)} the soup was {'very ' * (at % 5)}warm" for at in range(N)]
    points = points_in(
        "".join(form.format(k=k, text=text) + "\n" for k, text in zip(FLAG, texts, strict=True))
    )
    assert points.document.texts.tolist() == texts and points.classes == {"0": 40, "1": 20}


def test_many_numbers_after_a_name_could_be_samples():
    text = csv_of(name=[f"g{at}" for at in COUNT], a=U, b=V, c=W, d=U, e=V, f=W)
    assert points_in(text).notes[0].option == "--transpose"


def test_points_that_could_group_thousands_are_noted():
    assert "decimal point" in points_in(csv_of(";", u=[f"{age}.000" for age in AGE], k=KIND)).remarks
    assert not points_in(csv_of(";", u=U, k=KIND)).remarks


def test_the_names_of_samples_give_their_groups():
    text = "gene,ctrl_1,ctrl_2,sick_1,sick_2\n" + csv_of(",", False, g=DNA, a=U, b=V, c=W, d=AGE)
    assert points_in(text, Layout(transposed=True)).classes == {"ctrl": 2, "sick": 2}


def test_many_uneven_classes_stay_classes_if_called_so_and_are_else_doubted():
    codes = np.minimum(COUNT, 14)
    assert len(points_in(csv_of(u=U, v=V, **{"class": codes}), label=2).classes) == 14
    assert [note.option for note in points_in(csv_of(u=U, v=V, k=codes), label=2).notes] == ["--task classes"]


def test_one_label_for_all_offers_outliers():
    assert points_in("".join(f"+1 1:{u}\n" for u in U)).notes[0].option == "--task one-class"


def test_the_window_names_a_column_that_it_cannot_keep():
    points = propose(table_in(csv_of(u=U, v=V, w=["", *W[1:]], k=(U > V) * 1))).points
    assert points.document.column_names == ("u", "v") and "does not keep them: w" in points.remarks


def test_several_likely_labels_bring_up_the_dialog():
    assert not propose(table_in(csv_of(u=U, a=FLAG, b=COUNT % 2))).is_plain


@pytest.mark.parametrize("gap", ["", "NA", "?"])
def test_a_mostly_empty_column_does_not_name_the_points(gap):
    cabins = [gap if at % 3 else f"C{at}" for at in range(6 * N)]
    columns = {"u": np.tile(U, 6), "v": np.tile(V, 6), "cabin": cabins, "label": KIND * 6}
    assert propose(table_in(csv_of(**columns))).points.document.names is None
    people = [f"Mrs. Somebody the {at}th of Somewhere" for at in range(6 * N)]
    tickets = [f"PC {at}" for at in range(6 * N)]
    document = propose(table_in(csv_of(ticket=tickets, name=people, **columns))).points.document
    assert list(document.names) == people


def test_a_column_of_many_gaps_is_not_suggested():
    points = propose(table_in(csv_of(x1=U, x2=V, x3=[*W[:9], *[""] * (N - 9)], x4=W))).points
    assert points.features == ("x1", "x2", "x4") and not points.skipped


def test_the_window_suggests_the_pair_that_separates_or_all_columns():
    noise = np.random.default_rng(3).normal(size=(8, 400)).round(3)
    columns = {f"c{at}": values for at, values in enumerate(noise)}
    proposal = propose(table_in(csv_of(**columns, k=(noise[3] + noise[6] > 0) * 1)))
    assert proposal.points.features == ("c3", "c6") and len(proposal.points.document.column_names) == 8
    assert len(propose(table_in(csv_of(**columns, k=(noise.sum(axis=0) > 0) * 1))).points.features) == 8


def test_each_task_has_a_target_format_of_its_own_and_an_unknown_one_has_none():
    assert len({target_format(task) for task in TASKS.values()}) == len(TASKS)
    with pytest.raises(KeyError):
        target_format(type("Ranking", (type(TASKS["classes"]),), {"name": "ranking"})())


def test_labels_that_are_already_signs_are_not_explained(cli, tmp_path):
    (path := tmp_path / "signs.csv").write_text("a,b,label\n0,0,-1\n2,2,1\n", encoding="utf-8")
    assert 'classes +1 and -1 from the column "label"' in str(cli("fit", path))
